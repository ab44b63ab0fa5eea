; The music player. It runs in the NMI handler, and the game talks to it only through next_song
; and next_effect. An effect borrows the harmony's channel.

PAL_FRAMES_PER_EXTRA_TICK = 5       ; 50 frames a second, and 60 ticks
SEMITONES                 = 12

; For each voice: its channel, and the bits that make the channel obey our volume for ever.
voice_channels:
    db PULSE_1, PULSE_2, TRIANGLE, NOISE, PULSE_2
voice_control_bits:
    db %00110000, %00110000, %10000000, %00110000, %00110000

; The periods of the lowest octave, from the CPU's clock and each pitch in hundredths of a hertz.
macro octave_periods cpu_hertz
    period_scale = cpu_hertz * 100 / 16
    dw period_scale / 6541, period_scale / 6930, period_scale / 7342, period_scale / 7778
    dw period_scale / 8241, period_scale / 8731, period_scale / 9250, period_scale / 9800
    dw period_scale / 10383, period_scale / 11000, period_scale / 11654, period_scale / 12347
endm

periods:
    octave_periods 1789773          ; NTSC
    octave_periods 1662607          ; PAL

; Turns the sound channels on.
; Clobbers: A
start_sound:
    lda #APU_ALL_BUT_DMC
    sta APU_STATUS
    lda #SWEEP_OFF
    sta APU_SWEEP + PULSE_1
    sta APU_SWEEP + PULSE_2
    rts

; Plays one frame's worth, at the same speed on either console.
; Clobbers: A, X, Y
update_sound:
    jsr start_next_song
    jsr start_next_effect
    lda is_pal
    beq tick_voices
    dec pal_countdown
    bpl tick_voices
    lda #PAL_FRAMES_PER_EXTRA_TICK - 1
    sta pal_countdown
    jsr tick_voices                 ; and run on into it again

; Moves every voice on by a tick.
; Clobbers: A, X, Y
tick_voices:
    ldx #VOICE_COUNT - 1
@next:
    lda track_high,x
    beq @skip
    jsr tick_voice
@skip:
    dex
    bpl @next
    rts

; Starts the song that the game asked for, if it did.
; Clobbers: A, X, Y
start_next_song:
    ldx #VOICE_DRUMS
@next_voice:
    lda next_song
    beq @done
    ; Each song is four addresses, and the first is song 1.
    asl
    asl
    stx track
    adc track
    asl
    tay
    lda songs - 8,y
    sta track
    lda songs - 7,y
    sta track+1
    jsr start_track
    dex
    bpl @next_voice
    lda #0
    sta next_song
@done:
    rts

; Starts the effect that the game asked for, if it did.
; Clobbers: A, X, Y
start_next_effect:
    lda next_effect
    bne @start
    rts
@start:
    asl
    tay
    lda effects - 2,y               ; the first is effect 1
    sta track
    lda effects - 1,y
    sta track+1
    lda #0
    sta next_effect
    sta volume + VOICE_HARMONY
    ldx #VOICE_EFFECT               ; and run on

; Gives a voice a track, from the next tick.
; In:       X = the voice, track
; Clobbers: A, Y
start_track:
    jsr read_track
    ora voice_control_bits,x
    sta timbre,x
    jsr read_track
    sta attack,x
    jsr read_track
    sta decay,x
    lda #1
    sta ticks_left,x                ; and run on

; Notes how far a voice has got.
; In:       X = the voice, track
; Clobbers: A
keep_track:
    lda track
    sta track_low,x
    lda track+1
    sta track_high,x
    rts

; Reads the next byte of a track.
; In:       track
; Out:      A, track
; Clobbers: Y
read_track:
    ldy #0
    lda (track),y
    inc track
    bne @done
    inc track+1
@done:
    rts

; Fades a voice's note, or starts its next one.
; In:       X = the voice
; Clobbers: A, Y
tick_voice:
    lda volume,x
    sec
    sbc decay,x
    bcs @store_volume
    lda #0
@store_volume:
    sta volume,x
    dec ticks_left,x
    bne @write_volume
    jsr next_note

@write_volume:
    jsr check_channel_taken
    bne @done
    lda volume,x
    lsr
    lsr
    lsr
    lsr
    ora timbre,x
    ldy voice_channels,x
    sta APU_VOLUME,y
@done:
    rts

; Tells whether a voice must keep off its channel, because an effect is using it.
; In:       X = the voice
; Out:      the Z flag is clear if it must
; Clobbers: A
check_channel_taken:
    lda track_high + VOICE_EFFECT
    cpx #VOICE_HARMONY
    beq @done
    lda #0
@done:
    cmp #0
    rts

; Goes on to a voice's next note.
; In:       X = the voice
; Clobbers: A, Y
next_note:
    lda #0
    sta volume,x
    lda track_low,x
    sta track
    lda track_high,x
    sta track+1
@read:
    jsr read_track
    cmp #STOP
    beq @stop
    cmp #REPEAT
    beq @repeat
    cmp #REST
    beq @length
    jsr play_note
@length:
    jsr read_track
    sta ticks_left,x
    jmp keep_track

@repeat:
    jsr read_track
    pha
    jsr read_track
    sta track+1
    pla
    sta track
    jmp @read
@stop:
    lda #0
    sta track_high,x
    rts

; Sets a voice's channel going at a note's pitch.
; In:       A = the note, X = the voice
; Clobbers: A, Y
play_note:
    sta period
    jsr check_channel_taken
    bne @done
    lda #0
    sta period+1
    cpx #VOICE_DRUMS
    beq @write
    lda period
    jsr find_period
@write:
    ldy voice_channels,x
    lda period
    sta APU_PERIOD_LOW,y
    lda period+1
    sta APU_PERIOD_HIGH,y
    lda attack,x
    sta volume,x
@done:
    rts

; Works out a note's period, which halves with each octave up.
; In:       A = the note
; Out:      period
; Clobbers: A, Y
find_period:
    pha
    and #$0f
    ldy is_pal
    beq @look_up
    clc
    adc #SEMITONES
@look_up:
    asl
    tay
    lda periods,y
    sta period
    lda periods+1,y
    sta period+1

    pla
@next_octave:
    sec
    sbc #$10
    bcc @subtract_one
    lsr period+1
    ror period
    jmp @next_octave

    ; A channel counts from its period down to 0, which is one step more.
@subtract_one:
    lda period
    bne @low_byte
    dec period+1
@low_byte:
    dec period
    rts
