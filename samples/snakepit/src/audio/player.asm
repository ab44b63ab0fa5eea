; The music player. It runs in the interrupt handler, and the game talks to it only through
; next_song and next_effect. An effect borrows the harmony's channel.

defc MUSIC_VOICES = 4
defc PAL_FRAMES_PER_EXTRA_TICK = 5  ; 50 frames a second, and 60 ticks

; The periods of the lowest octave, from the clock rate and each pitch in hundredths of a hertz.
; A PAL console's clock is within 1% of this one.
defc PERIOD_SCALE = 3579545 * 100 / 32
periods:
    dw PERIOD_SCALE / 13081, PERIOD_SCALE / 13859, PERIOD_SCALE / 14683, PERIOD_SCALE / 15556
    dw PERIOD_SCALE / 16481, PERIOD_SCALE / 17461, PERIOD_SCALE / 18500, PERIOD_SCALE / 19600
    dw PERIOD_SCALE / 20765, PERIOD_SCALE / 22000, PERIOD_SCALE / 23308, PERIOD_SCALE / 24694

voice_channels:
    db TONE_0, TONE_1, TONE_2, NOISE, TONE_1

; Gives each voice its channel, and silences it: the PSG powers on making a noise.
; Clobbers: AF, B, DE, HL, IX
start_sound:
    ld hl, voice_channels
    ld ix, melody_voice
    ld de, VOICE_SIZE
    ld b, MUSIC_VOICES + 1
@next:
    ld a, (hl)
    ld (ix + VOICE_CHANNEL), a
    or PSG_VOLUME | PSG_SILENT
    out (PSG), a
    inc hl
    add ix, de
    djnz @next
    ret

; Plays one frame's worth, at the same speed on either console.
; Clobbers: AF, BC, DE, HL, IX
update_sound:
    call start_next_song
    call start_next_effect
    ld a, (is_pal)
    or a
    jr z, tick_voices
    ld hl, pal_countdown
    dec (hl)
    jp p, tick_voices
    ld (hl), PAL_FRAMES_PER_EXTRA_TICK - 1
    call tick_voices                ; and run on into it again

; Moves every voice on by a tick.
; Clobbers: AF, BC, DE, HL, IX
tick_voices:
    ld ix, melody_voice
    ld b, MUSIC_VOICES + 1
@next:
    ld a, (ix + VOICE_TRACK + 1)
    or a
    call nz, tick_voice
    ld de, VOICE_SIZE
    add ix, de
    djnz @next
    ret

; Starts the song that the game asked for, if it did.
; Clobbers: AF, BC, DE, HL, IX
start_next_song:
    ld hl, next_song
    ld a, (hl)
    ld (hl), 0
    dec a
    ret m
    add a, a
    add a, a
    ld c, a                         ; the index of its first track
    ld ix, melody_voice
    ld de, VOICE_SIZE
    ld b, MUSIC_VOICES
@next_voice:
    ld hl, songs
    ld a, c
    call start_track
    inc c
    add ix, de
    djnz @next_voice
    ret

; Starts the effect that the game asked for, if it did.
; Clobbers: AF, HL, IX
start_next_effect:
    ld hl, next_effect
    ld a, (hl)
    ld (hl), 0
    dec a
    ret m
    ld hl, harmony_voice + VOICE_VOLUME
    ld (hl), 0
    ld hl, effects
    ld ix, effect_voice             ; and run on

; Gives a voice a track, from the next tick.
; In:       IX = the voice, HL = a table of tracks, A = the index
; Clobbers: AF, HL
start_track:
    call look_up_word
    ld a, (hl)
    ld (ix + VOICE_ATTACK), a
    inc hl
    ld a, (hl)
    ld (ix + VOICE_DECAY), a
    inc hl
    ld (ix + VOICE_TICKS), 1        ; and run on

; Notes how far a voice has got.
; In:       IX = the voice, HL = the next byte of its track
; Clobbers: nothing
keep_track:
    ld (ix + VOICE_TRACK), l
    ld (ix + VOICE_TRACK + 1), h
    ret

; Fades a voice's note, or starts its next one.
; In:       IX = the voice
; Clobbers: AF, C, DE, HL
tick_voice:
    ld a, (ix + VOICE_VOLUME)
    sub (ix + VOICE_DECAY)
    jr nc, @store_volume
    xor a
@store_volume:
    ld (ix + VOICE_VOLUME), a
    dec (ix + VOICE_TICKS)
    call z, next_note

    call check_channel_taken
    ret nz
    ld hl, sound_on
    ld a, (ix + VOICE_CHANNEL)
    cp NOISE
    jr nz, @apply_switch
    ld hl, drums_on
@apply_switch:
    xor a
    sub (hl)                        ; $ff for on, and 0 for off
    and (ix + VOICE_VOLUME)
    cpl                             ; the PSG counts down from the loudest
    rept 4
        rrca
    endr
    and $0f
    or PSG_VOLUME
    or (ix + VOICE_CHANNEL)
    out (PSG), a
    ret

; Tells whether a voice must keep off its channel, because an effect is using it.
; In:       IX = the voice
; Out:      the Z flag is clear if it must
; Clobbers: AF, DE, HL
check_channel_taken:
    push ix
    pop hl
    ld de, harmony_voice
    xor a
    sbc hl, de
    jr nz, @test
    ld a, (effect_voice + VOICE_TRACK + 1)
@test:
    or a
    ret

; Goes on to a voice's next note.
; In:       IX = the voice
; Clobbers: AF, C, DE, HL
next_note:
    ld (ix + VOICE_VOLUME), 0
    ld l, (ix + VOICE_TRACK)
    ld h, (ix + VOICE_TRACK + 1)
@read:
    ld a, (hl)
    inc hl
    cp END_TRACK
    jr z, @finish
    cp LOOP_TO
    jr z, @loop

    ld c, a
    ld a, (hl)
    inc hl
    ld (ix + VOICE_TICKS), a
    call keep_track
    ld a, c
    cp REST
    ret z
    jr play_note

@loop:
    xor a
    call look_up_word
    jr @read
@finish:
    ld hl, 0
    jr keep_track

; Sets a voice's channel going at a note's pitch.
; In:       IX = the voice, C = the note
; Clobbers: AF, C, DE, HL
play_note:
    call check_channel_taken
    ret nz
    ld a, (ix + VOICE_ATTACK)
    ld (ix + VOICE_VOLUME), a
    ld a, (ix + VOICE_CHANNEL)
    cp NOISE
    jr nz, @tone
    or PSG_PERIOD
    or c
    out (PSG), a
    ret

@tone:
    call find_period
    ld a, l                         ; the low four bits, and then the high six
    and $0f
    or PSG_PERIOD
    or (ix + VOICE_CHANNEL)
    out (PSG), a
    rept 4
        add hl, hl
    endr
    ld a, h
    out (PSG), a
    ret

; Works out a note's period, which halves with each octave up.
; In:       C = the note
; Out:      HL
; Clobbers: AF
find_period:
    ld a, c
    and $0f
    ld hl, periods
    call look_up_word
    ld a, c
@next_octave:
    sub $10
    ret c
    srl h
    rr l
    jr @next_octave
