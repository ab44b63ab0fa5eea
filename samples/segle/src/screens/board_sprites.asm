; The board's sprites: the alphabet's letters, the cursor and a winner's confetti.

defc CARD_PIXELS = CARD_SIDE * 8
defc CURSOR_SPRITES = 6
defc CONFETTI_COUNT = 16
defc SCREEN_HEIGHT = SCREEN_ROWS * 8

    assert ALPHABET_SIZE + CONFETTI_COUNT <= MAX_SPRITES

; The board's sprite routine.
; Clobbers: AF, BC, DE, HL
draw_board_sprites:
    call add_key_letters
    ld a, (outcome)
    cp OUTCOME_WON
    jr z, add_confetti
    cp OUTCOME_OPEN
    ret nz                          ; or else run on

; Adds corners and arrows around the place being set. The arrows blink.
; Clobbers: AF, BC, DE, HL
add_cursor:
    ld b, CURSOR_SPRITES
    ld a, (clock)
    and %00010000
    jr z, @add
    ld b, CURSOR_SPRITES - 2
@add:
    ld hl, cursor_sprites
@next:
    ld a, (turn)
    call @to_pixels
    ld d, a
    ld a, (place)
    call @to_pixels
    ld e, a
    ld a, (hl)
    inc hl
    call add_sprite
    djnz @next
    ret

@to_pixels:
    rept 5                          ; times CARD_PIXELS
        add a, a
    endr
    add a, (hl)
    inc hl
    ret

; Adds confetti that falls over the board.
; Clobbers: AF, BC, DE, HL
add_confetti:
    ld hl, confetti_columns
    ld a, (clock)
    ld d, a
    ld b, CONFETTI_COUNT
@next:
    ld e, (hl)
    inc hl
    ld a, d
    add a, 256 / CONFETTI_COUNT
    ld d, a
    cp SCREEN_HEIGHT                ; further down, its Y could be END_OF_SPRITES
    jr nc, @skip
    rept 3
        rra
    endr
    and %00000011
    add a, TILE_CONFETTI
    call add_sprite
@skip:
    djnz @next
    ret

; Adds a letter to the middle of each key. As tiles, they could only be in a corner of it.
; Clobbers: AF, BC, DE, HL
add_key_letters:
    ld hl, key_positions
    ld bc, ALPHABET_SIZE << 8 | TILE_FONT + 'A' - FIRST_CHARACTER
@next:
    call @to_pixels
    ld e, a
    call @to_pixels
    dec a
    ld d, a
    ld a, c
    call add_sprite
    inc c
    djnz @next
    ret

@to_pixels:
    ld a, (hl)
    inc hl
    rept 3
        add a, a
    endr
    add a, 4
    ret

; Y and X from the card's top left, and a tile.
cursor_sprites:
    db 0, 0, TILE_CORNERS
    db 0, CARD_PIXELS - 8, TILE_CORNERS + 1
    db CARD_PIXELS - 8, 0, TILE_CORNERS + 2
    db CARD_PIXELS - 8, CARD_PIXELS - 8, TILE_CORNERS + 3
    db 0, 12, TILE_ARROW_UP
    db CARD_PIXELS - 8, 12, TILE_ARROW_DOWN

confetti_columns:
    db 12, 108, 52, 140, 28, 84, 124, 4, 68, 148, 36, 100, 20, 132, 60, 92
