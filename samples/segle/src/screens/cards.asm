; The cards that the letters are on.
;
; A card comes in four colours, from one drawing. The drawing uses colours 0 to 7, and a second
; set of its tiles has them moved up to 8 to 15. Either set can be shown with either palette.

defc FRAMES_PER_TILT = 2

; What to add to a card's or a key's map, for each MARK_.
mark_offsets:
    dw 0                                ; blue
    dw TILES_PER_SET                    ; grey
    dw SECOND_PALETTE + TILES_PER_SET   ; yellow
    dw SECOND_PALETTE                   ; green

; Loads the tiles and the colours of the cards, the keys and the panel.
; In:       the display is off
; Clobbers: AF, BC, DE, HL
load_board_art:
    ld hl, panel_tiles
    ld bc, panel_tiles_end - panel_tiles
    ld de, TILE_PICTURE * TILE_SIZE
    call load_tiles

    ld hl, key_tiles                ; the cards follow it, here and in video memory
    ld bc, card_tiles_end - key_tiles
    ld de, TILE_KEY * TILE_SIZE
    call load_tiles
    ld hl, key_tiles
    ld bc, card_tiles_end - key_tiles
    ld de, TILE_SIZE * (TILE_KEY + TILES_PER_SET)
    ld a, $ff
    call load_recolored_tiles

    ld hl, card_colors              ; the sprites' follow them
    ld de, colors
    ld bc, PALETTE_SIZE * 2
    ldir
    ret

; Draws six rows of empty places.
; Clobbers: AF, C, DE
draw_empty_board:
    ld c, MARK_NONE
    ld d, 0
@next_row:
    ld e, 0
@next_card:
    ld a, CARD_EMPTY
    call draw_card
    ld a, e
    add a, CARD_SIDE
    ld e, a
    cp WORD_LENGTH * CARD_SIDE
    jr nz, @next_card
    ld a, d
    add a, CARD_SIDE
    ld d, a
    cp MAX_GUESSES * CARD_SIDE
    jr nz, @next_row
    ret

; Turns a card of the guess over, to show its mark.
; In:       B = the place, C = the MARK_
; Clobbers: AF, DE, HL
flip_card:
    push bc
    ld c, MARK_NONE
    ld a, CARD_TILTED
    call show_tilt
    ld a, CARD_THIN
    call show_tilt
    ld a, CARD_EDGE
    call show_tilt
    pop bc

    ld a, c
    add a, EFFECT_MARKS - MARK_GREY
    ld (next_effect), a
    ld a, CARD_THIN
    call show_tilt
    ld a, CARD_TILTED
    call show_tilt
    call draw_letter
    ld a, FRAMES_PER_TILT
    jp wait_frames

; Shows one step of a card's turn.
; In:       A = a CARD_, B = the place, C = a MARK_
; Clobbers: AF, DE
show_tilt:
    call draw_in_place
    ld a, FRAMES_PER_TILT
    jp wait_frames

; Draws one letter of the guess, or an empty place if it has none there.
; In:       B = the place, C = a MARK_
; Clobbers: AF, DE, HL
draw_letter:
    ld hl, guess
    ld a, b
    call add_a_to_hl
    ld a, (hl)
    sub 'A'
    jr nc, draw_in_place
    ld a, CARD_EMPTY                ; and run on

; Draws a card in this turn's row.
; In:       A = a letter from 0, or a CARD_; B = the place, C = a MARK_
; Clobbers: AF, DE
draw_in_place:
    push af
    ld a, (turn)
    ld d, a
    ld e, b
    rept 2
        sla d
        sla e
    endr
    pop af                          ; and run on

; Draws a card.
; In:       A = a letter from 0, or a CARD_; C = a MARK_, DE = the position
; Clobbers: AF
draw_card:
    push bc
    push de
    push hl
    push af
    ld hl, TILE_CARDS
    call choose_colors
    pop af

    ld l, a
    ld h, 0
    rept 5                          ; a card's map is 32 bytes
        add hl, hl
    endr
    ld bc, card_maps
    add hl, bc
    ld bc, CARD_SIDE << 8 | CARD_SIDE
    call draw_map
    pop hl
    pop de
    pop bc
    ret

; Makes draw_map draw a card or a key in the colours of a mark.
; In:       HL = TILE_CARDS or TILE_KEY, C = the MARK_
; Out:      tile_offset
; Clobbers: AF, BC, HL
choose_colors:
    push hl
    ld hl, mark_offsets
    ld a, c
    call look_up_word
    pop bc
    add hl, bc
    ld (tile_offset), hl
    ret
