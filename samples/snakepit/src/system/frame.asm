; Getting each frame to the VDP.
;
; The VDP takes data at full speed only in the vertical blank. So the game draws into `screen`, a
; copy of the name table in RAM, and each blank sends no more changed rows than it has time for.
; However much is drawn at once, the blank cannot overrun.

; Shows what has been drawn, waits for the next frame and reads the pad.
; Out:      held, pressed, repeated
; Clobbers: AF
next_frame:
    push bc
    push de
    push hl
    call draw_sprites
    ld a, 1
    ld (frame_ready), a
@wait:
    halt
    ld a, (frame_ready)
    or a
    jr nz, @wait

    ld hl, clock
    inc (hl)
    call random                     ; so that a random turn is hard to foresee
    call read_pad
    pop hl
    pop de
    pop bc
    ret

; Lets some frames go by.
; In:       A = how many, from 1
; Clobbers: AF
wait_frames:
    push bc
    ld b, a
@next:
    call next_frame
    djnz @next
    pop bc
    ret

; Runs at the start of each vertical blank. If the game is late with its frame, the picture stays
; as it is and the music plays on.
; Clobbers: nothing
frame_interrupt:
    push af
    push bc
    push de
    push hl
    push ix
    in a, (VDP_CONTROL)             ; reading the status ends the interrupt

    ld a, (frame_ready)
    or a
    call nz, send_frame
    call update_sound
    ld hl, interrupt_count
    inc (hl)

    pop ix
    pop hl
    pop de
    pop bc
    pop af
    ei
    reti

; Gives the VDP the display's state, the sprites, the changed rows and the palette.
; Only for the vertical blank.
; Out:      frame_ready = 0
; Clobbers: AF, BC, DE, HL
send_frame:
    ld a, (display_control)
    ld e, a
    ld d, WRITE_REGISTER >> 8 | REGISTER_DISPLAY
    call send_command

    call send_sprites
    call send_rows
    xor a
    ld (frame_ready), a

    ; Writing a colour leaves a dot in a television's border, so it is not done for nothing.
    ld hl, palette_changed
    cp (hl)
    ret z
    ld (hl), a
    ld de, WRITE_PALETTE
    call send_command
    ld hl, palette
    ld bc, PALETTE_SIZE * 2 << 8 | VDP_DATA
    otir
    ret

; Sends this frame's sprites.
; Clobbers: AF, BC, DE, HL
send_sprites:
    ld a, (sprite_count)
    or a
    jr z, @end_list
    add a, a
    ld b, a
    ld c, VDP_DATA
    ld de, WRITE_VRAM | SPRITE_X_TABLE
    call send_command
    ld hl, sprite_xs
    otir

@end_list:
    ld de, WRITE_VRAM | SPRITE_Y_TABLE
    call send_command
    ld a, (sprite_count)
    or a
    jr z, @terminate
    ld b, a
    ld hl, sprite_ys
    otir
@terminate:
    ld a, END_OF_SPRITES
    out (VDP_DATA), a
    ret

; Copies up to ROWS_PER_FRAME changed rows of `screen` to the name table.
; Clobbers: AF, BC, DE, HL
send_rows:
    ld hl, row_changed
    ld bc, SCREEN_ROWS << 8 | ROWS_PER_FRAME
@next_row:
    ld a, (hl)
    or a
    jr z, @skip
    ld (hl), 0
    ld a, SCREEN_ROWS
    sub b
    call send_row
    dec c
    ret z
@skip:
    inc hl
    djnz @next_row
    ret

; Copies one row of `screen` to the name table.
; In:       A = the row
; Clobbers: AF, DE
send_row:
    push bc
    push hl
    ; HL = A * ROW_SIZE, as A * 256 / 4.
    ld l, 0
    srl a
    rr l
    rra
    rr l
    ld h, a

    add a, (WRITE_VRAM | NAME_TABLE) >> 8
    ld d, a
    ld e, l
    call send_command
    ld de, screen
    add hl, de
    ld bc, ROW_SIZE << 8 | VDP_DATA
    otir
    pop hl
    pop bc
    ret
