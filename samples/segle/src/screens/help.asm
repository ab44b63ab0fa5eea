; The page that says how to play.

defc EXAMPLE_ROW = 6
defc EXAMPLE_COLUMN = 2
defc EXAMPLE_COUNT = 3

; Shows the page until a button is pressed. Never returns.
help_screen:
    ld a, EFFECT_ACCEPT
    ld (next_effect), a
    call fade_out
    call load_board_art
    ld hl, help_text
    call draw_text

    ld hl, examples
    ld de, EXAMPLE_ROW << 8 | EXAMPLE_COLUMN
    ld b, EXAMPLE_COUNT
@next_example:
    ld a, (hl)
    inc hl
    ld c, (hl)
    inc hl
    call draw_card
    ld a, d
    add a, CARD_SIDE
    ld d, a
    djnz @next_example

    call fade_in
@next_frame:
    call next_frame
    ld a, (pressed)
    and EITHER_BUTTON
    jr z, @next_frame
    ld a, EFFECT_DELETE
    ld (next_effect), a
    call fade_out
    jp back_to_title

; A card and its mark.
examples:
    db 'W' - 'A', MARK_GREEN
    db 'H' - 'A', MARK_YELLOW
    db 'Y' - 'A', MARK_GREY

; In the font, ^ > _ and < are arrows, and = is a rule.
help_text:
    db 1, 2, "FIND THE FIVE-LETTER WORD", 0
    db 3, 2, "IN SIX GUESSES.", 0
    db 5, 2, "============================", 0
    db EXAMPLE_ROW + 1, 7, "IS IN THE RIGHT PLACE.", 0
    db EXAMPLE_ROW + 5, 7, "BELONGS SOMEWHERE ELSE.", 0
    db EXAMPLE_ROW + 9, 7, "IS NOT IN THE WORD.", 0
    db 18, 2, "============================", 0
    db 20, 2, "^ _  LETTER     >  ACCEPT", 0
    db 22, 2, "< 1  DELETE     2  GUESS", 0
    db END_OF_TEXT
