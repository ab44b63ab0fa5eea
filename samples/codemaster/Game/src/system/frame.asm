; Getting each frame to the PPU.
;
; The PPU's memory may be written only in the vertical blank, which is short. So the game draws
; into `screen`, a copy in RAM, and each blank sends no more changed rows than it has time for.
; However much is drawn at once, the blank cannot overrun.

; Shows what has been drawn, waits for the next frame and reads the pads.
; Out:      held, pressed
; Clobbers: A, X, Y
next_frame:
    jsr draw_sprites
    jsr shade_palette
    jsr pick_changed_rows
    inc frame_ready
@wait:
    lda frame_ready
    bne @wait

    inc clock
    jsr random                      ; so that the code depends on when the player presses Start
    jmp read_pads

; Lets some frames go by.
; In:       A = how many, from 1
; Clobbers: A, X, Y
wait_frames:
    sta frames_to_wait
@next:
    jsr next_frame
    dec frames_to_wait
    bne @next
    rts

; Chooses the rows that the next vertical blank will send.
; Out:      rows_to_send, send_count
; Clobbers: A, X, Y
pick_changed_rows:
    ldx #0
    ldy #0
@next_row:
    lda row_changed,y
    beq @skip
    lda #0
    sta row_changed,y
    sty rows_to_send,x
    inx
    cpx #ROWS_PER_FRAME
    beq @done
@skip:
    iny
    cpy #NAMETABLE_ROWS
    bne @next_row
@done:
    stx send_count
    rts

; Runs at the start of each vertical blank. If the game is late with its frame, the picture stays
; as it is and the music plays on.
; Clobbers: nothing
nmi:
    pha
    txa
    pha
    tya
    pha

    lda frame_ready
    beq @sound
    jsr send_frame
    dec frame_ready
@sound:
    jsr update_sound
    inc nmi_count

    pla
    tay
    pla
    tax
    pla
    rti

; Gives the PPU the sprites, the palette and the changed rows. Only for the vertical blank.
; Clobbers: A, X, Y
send_frame:
    lda #0
    sta OAMADDR
    lda #>oam
    sta OAMDMA
    jsr send_palette
    jsr send_rows

    ; Writing to PPUADDR moved the scroll position.
    lda #0
    sta PPUSCROLL
    sta PPUSCROLL
    lda ppu_control
    sta PPUCTRL
    lda ppu_mask
    sta PPUMASK
    rts

; Sends `palette` twice: for the background, and for the sprites.
; Clobbers: A
send_palette:
    lda #>PPU_PALETTE
    sta PPUADDR
    lda #<PPU_PALETTE
    sta PPUADDR
    jsr send_colors                 ; and then run on into it, for the second copy

; Writes the 16 colours of `palette` to PPUDATA.
; Clobbers: A
send_colors:
    palette_entry = 0
    rept PALETTE_SIZE               ; written out, as a loop would take twice as long
        lda palette + palette_entry
        sta PPUDATA
        palette_entry = palette_entry + 1
    endr
    rts

; Copies rows of `screen` to the nametable.
; In:       rows_to_send, send_count
; Clobbers: A, X, Y
send_rows:
    ldx send_count
@next_row:
    dex
    bpl @send
    rts
@send:
    ldy rows_to_send,x
    lda row_address_high,y
    sta row_pointer+1
    clc
    adc #>(PPU_NAMETABLE - screen)
    sta PPUADDR
    lda row_address_low,y
    sta row_pointer
    sta PPUADDR

    ldy #0
    rept SCREEN_COLUMNS
        lda (row_pointer),y
        sta PPUDATA
        iny
    endr
    jmp @next_row
