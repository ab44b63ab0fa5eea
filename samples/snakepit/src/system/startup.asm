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

    ld hl, mapper_settings
    ld de, MAPPER_CONTROL
    ld bc, 4
    ldir

    call load_settings
    call start_sound
    call start_video
    ld hl, 1                        ; the generator would never leave 0
    ld (seed), hl
    ld a, FULL_DARKNESS
    ld (darkness), a
    ei
    call detect_region
    call load_art
    jp title_screen

; No RAM, and the first three banks in order.
mapper_settings:
    db 0, 0, 1, 2

; Loads every tile, and the colours.
; In:       the display is off
; Clobbers: AF, BC, DE, HL
load_art:
    ld a, ART_BANK
    ld (MAPPER_SLOT_2), a
    ld hl, font_tiles               ; the sprites and the cells follow, here and in video memory
    ld bc, cell_tiles_end - font_tiles
    ld de, TILE_FONT * TILE_SIZE
    call load_tiles
    ld hl, title_tiles
    ld bc, title_tiles_end - title_tiles
    ld de, TILE_TITLE * TILE_SIZE
    call load_tiles

    ld de, colors
    rept 2
        ld hl, game_colors
        ld bc, PALETTE_SIZE
        ldir
    endr
    ld a, YELLOW
    ld (colors + PALETTE_SIZE + TEXT_COLOR), a
    ret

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
