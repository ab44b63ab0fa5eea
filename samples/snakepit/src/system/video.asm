; Setting the VDP up, and loading tiles into it.

; Registers 0 to 10. The spare bits are 1s, as the first model of the VDP needs.
vdp_settings:
    db %00000110                    ; mode 4, 192 lines
    db DISPLAY_OFF
    db $ff                          ; the name table at $3800
    db $ff, $ff
    db $ff                          ; the sprite table at $3f00
    db $fb                          ; sprites use the first 256 tiles
    db 0                            ; the border has the second palette's first colour
    db 0, 0                         ; no scrolling
    db $ff                          ; no line interrupt
vdp_settings_end:

; Sets the VDP's registers, and clears its memory.
; In:       interrupts are off
; Clobbers: AF, BC, DE, HL
start_video:
    in a, (VDP_CONTROL)             ; forgets any half-sent command
    ld hl, vdp_settings
    ld b, vdp_settings_end - vdp_settings
    ld d, WRITE_REGISTER >> 8
@next_register:
    ld e, (hl)
    call send_command
    inc hl
    inc d
    djnz @next_register
    ld a, DISPLAY_OFF
    ld (display_control), a

    ld de, WRITE_PALETTE
    ld bc, PALETTE_SIZE * 2
    call send_zeros
    ld de, WRITE_VRAM
    ld bc, VRAM_SIZE                ; and run on

; Fills video memory with zeros.
; In:       DE = a command that says where, BC = how many bytes; the display and interrupts are off
; Clobbers: AF, BC
send_zeros:
    call send_command
@next:
    xor a
    out (VDP_DATA), a
    dec bc
    ld a, b
    or c
    jr nz, @next
    ret

; Sends a command to the VDP. An interrupt between its two bytes would spoil it.
; In:       DE = the command; interrupts are off
; Clobbers: A
send_command:
    ld a, e
    out (VDP_CONTROL), a
    ld a, d
    out (VDP_CONTROL), a
    ret

; Copies tiles to video memory. The music plays on: with no frame ready, the interrupt handler
; leaves the VDP's address alone.
; In:       HL = the tiles, BC = their size in bytes, DE = the address for them; the display is off
; Clobbers: AF, BC, DE, HL
load_tiles:
    ld a, d
    or WRITE_VRAM >> 8
    ld d, a
    di
    call send_command
    ei
@next:
    ld a, (hl)
    out (VDP_DATA), a
    inc hl
    dec bc
    ld a, b
    or c
    jr nz, @next
    ret
