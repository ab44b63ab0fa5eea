; From power-on to the title screen.

defc PAL_FRAME_COUNT = 2560         ; between detect_region's counts for NTSC and for PAL

; Puts the console in a known state, whatever the BIOS left. Never returns.
start:
    ld sp, STACK_TOP
    ld hl, RAM_START
    ld de, RAM_START + 1
    ld bc, STACK_TOP - RAM_START - 1
    ld (hl), 0
    ldir                            ; copies the 0 along

    call start_sound
    call start_video
    ld hl, 1                        ; the generator would never leave 0
    ld (seed), hl
    ld a, FULL_DARKNESS
    ld (darkness), a
    ei
    call detect_region
    jp title_screen

; Tells the consoles apart by the length of a frame. The loop below goes round about 2,300 times
; in an NTSC frame, and 2,800 times in a PAL one.
; In:       interrupts are on
; Out:      is_pal
; Clobbers: AF, DE, HL
detect_region:
    halt                            ; this one may have been waiting since long ago
    halt
    ld hl, interrupt_count
    ld a, (hl)
    ld de, 0
@count:
    inc de
    cp (hl)
    jr z, @count

    ld a, d
    cp PAL_FRAME_COUNT >> 8
    ret c
    ld a, 1
    ld (is_pal), a
    ret
