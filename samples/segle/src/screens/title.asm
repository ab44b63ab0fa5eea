; The title screen. Its logo plays a game against itself, by changing its colours.

defc MENU_ROW = 13
defc MENU_COLUMN = 11
defc LOGO_COLORS = 6                ; the first of five pairs in the palette: a face and its shadow

; Shows the title, and goes to the screen that is chosen. Never returns.
title_screen:
    call fade_out
    ld a, SONG_TITLE
    ld (next_song), a
back_to_title:
    call draw_title
    call fade_in
@next_frame:
    call next_frame
    ld a, (pressed)
    and EITHER_BUTTON
    jr nz, @chosen
    ld a, (pressed)
    and UP_OR_DOWN
    jr z, @next_frame
    ld a, (choice)
    xor 1
    ld (choice), a
    ld a, EFFECT_CYCLE
    ld (next_effect), a
    jr @next_frame

@chosen:
    ld a, (choice)
    or a
    jp nz, help_screen
    jp new_game

; Loads the title's art and draws it.
; In:       the display is off
; Clobbers: AF, BC, DE, HL
draw_title:
    ld hl, font_tiles               ; the sprites follow it, here and in video memory
    ld bc, sprite_tiles_end - font_tiles
    ld de, TILE_FONT * TILE_SIZE
    call load_tiles
    ld hl, title_tiles
    ld bc, title_tiles_end - title_tiles
    ld de, TILE_PICTURE * TILE_SIZE
    call load_tiles

    ld de, colors
    rept 2                          ; for both palettes
        ld hl, title_colors
        ld bc, PALETTE_SIZE
        ldir
    endr

    ld hl, TILE_PICTURE
    ld (tile_offset), hl
    ld hl, title_map
    ld de, 0
    ld bc, SCREEN_ROWS << 8 | SCREEN_COLUMNS
    call draw_map
    ld hl, title_text
    call draw_text

    xor a
    ld (choice), a
    ld (clock), a
    ld hl, animate_title
    ld (sprite_routine), hl
    ret

; The title's sprite routine.
; Clobbers: AF, BC, DE, HL
animate_title:
    call color_logo
    ld a, (choice)
    rept 4
        add a, a
    endr
    add a, MENU_ROW * 8
    ld d, a
    ld a, (clock)
    rept 3
        rra
    endr
    and %00000010                   ; the pointer nudges towards its item
    add a, (MENU_COLUMN - 2) * 8
    ld e, a
    ld a, TILE_FONT + '>' - FIRST_CHARACTER
    jp add_sprite

; Colours one card of the logo. Every 8 frames it is the next card's turn, and every 64 frames
; the next guess's.
; In:       clock
; Out:      colors
; Clobbers: AF, BC, DE, HL
color_logo:
    ld a, (clock)
    and %00000111
    ret nz
    ld a, (clock)
    rept 3
        rrca
    endr
    and %00011111
    ld c, a                         ; the guess * 8 + the card
    and %00000111
    cp WORD_LENGTH
    ret nc
    add a, a
    ld hl, colors + LOGO_COLORS
    call add_a_to_hl
    ex de, hl

    ld hl, logo_marks
    ld b, 0
    add hl, bc
    ld a, (hl)
    add a, a
    ld hl, logo_shades
    call add_a_to_hl
    ldi
    ldi
    jp shade_palette

; Four guesses, of eight bytes each.
logo_marks:
    db MARK_GREEN, MARK_YELLOW, MARK_GREEN, MARK_NONE, MARK_YELLOW, 0, 0, 0
    db MARK_YELLOW, MARK_NONE, MARK_YELLOW, MARK_GREEN, MARK_NONE, 0, 0, 0
    db MARK_GREEN, MARK_GREEN, MARK_NONE, MARK_YELLOW, MARK_GREEN, 0, 0, 0
    db MARK_GREEN, MARK_GREEN, MARK_GREEN, MARK_GREEN, MARK_GREEN, 0, 0, 0

; A face and its shadow for each MARK_, as %bbggrr.
logo_shades:
    db %110100, %100000
    db %101010, %010101
    db %001011, %000110
    db %001000, %000100

title_text:
    db MENU_ROW, MENU_COLUMN, "PLAY", 0
    db MENU_ROW + 2, MENU_COLUMN, "HOW TO PLAY", 0
    db END_OF_TEXT
