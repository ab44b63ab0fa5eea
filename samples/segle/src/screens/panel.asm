; The panel beside the board: the alphabet, and the messages under it.

defc PANEL_COLUMN = 20
defc PANEL_WIDTH = 12
defc KEYS_ROW = 5
defc KEYS_COLUMN = 21
defc MESSAGE_ROW = 18
defc MESSAGE_COLUMN = 21
defc MESSAGE_LINES = 5

; Draws the panel for a new game, in which nothing is known of any letter.
; Out:      letter_marks
; Clobbers: AF, BC, DE, HL
draw_panel:
    ld hl, TILE_PICTURE
    ld (tile_offset), hl
    ld hl, panel_map
    ld de, PANEL_COLUMN
    ld bc, SCREEN_ROWS << 8 | PANEL_WIDTH
    call draw_map

    ld hl, letter_marks
    ld bc, 0 << 8 | MARK_NONE
@next_key:
    ld (hl), c
    inc hl
    ld a, b
    call draw_key
    inc b
    ld a, b
    cp ALPHABET_SIZE
    jr nz, @next_key

    ld hl, controls_message
    jr draw_message

; Gives a letter of the alphabet a mark, unless it already has a better one.
; In:       A = the letter, C = the MARK_
; Out:      letter_marks
; Clobbers: AF, DE, HL
mark_key:
    sub 'A'
    ld e, a
    ld d, 0
    ld hl, letter_marks
    add hl, de
    ld a, (hl)
    cp c
    ret nc
    ld (hl), c
    ld a, e                         ; and run on

; Draws a key. The letter on it is a sprite: see add_key_letters.
; In:       A = the letter, from 0; C = a MARK_
; Clobbers: AF, DE
draw_key:
    push bc
    push hl
    ld hl, key_positions
    call look_up_word
    ex de, hl
    ld hl, TILE_KEY
    call choose_colors
    ld hl, key_map
    ld bc, KEY_SIDE << 8 | KEY_SIDE
    call draw_map
    pop hl
    pop bc
    ret

; Shows a message, unless it is there already.
; In:       HL = the message
; Clobbers: AF, BC, DE, HL
show_message:
    ex de, hl
    ld hl, (message)
    or a
    sbc hl, de
    ret z
    ex de, hl                       ; and run on

; Draws a message.
; In:       HL = the message: MESSAGE_LINES strings, each as wide as the box
; Clobbers: AF, BC, DE, HL
draw_message:
    ld (message), hl
    ld de, MESSAGE_ROW << 8 | MESSAGE_COLUMN
    ld b, MESSAGE_LINES
@next_line:
    push de
    call draw_string
    pop de
    inc d
    djnz @next_line
    ret

; Shows the winner's message, with the streak and a word that fits the number of guesses.
; In:       turn, streak
; Clobbers: AF, BC, DE, HL
show_praise:
    ld hl, won_message
    call draw_message
    ld hl, praises - 2              ; the first is for one guess
    ld a, (turn)
    call look_up_word
    ld de, MESSAGE_ROW << 8 | MESSAGE_COLUMN + 1
    call draw_string

    ld de, 256 * (MESSAGE_ROW + 2) + MESSAGE_COLUMN + 8
    call locate
    ld a, (streak)
    rept 4
        rrca
    endr
    call put_digit
    ld a, (streak)                  ; and run on

; Draws a digit.
; In:       A = the digit, in its low four bits; DE = an address from locate
; Out:      DE = the next one
; Clobbers: AF
put_digit:
    and $0f
    add a, '0'
    jp put_character

; Shows the loser's message, with the answer.
; Clobbers: AF, BC, DE, HL
show_answer:
    ld hl, lost_message
    call draw_message
    ld de, 256 * (MESSAGE_ROW + 2) + MESSAGE_COLUMN + 2
    call locate
    ld hl, answer
    ld b, WORD_LENGTH
@next:
    ld a, (hl)
    inc hl
    call put_character
    djnz @next
    ret

; A row of five keys, each a column and a row.
key_row macro row
    repti column, 0, 2, 4, 6, 8
        db KEYS_COLUMN + column, KEYS_ROW + row
    endr
endm

key_positions:
    key_row 0
    key_row 2
    key_row 4
    key_row 6
    key_row 8
    db KEYS_COLUMN + 4, KEYS_ROW + 10

; In the font, ^ > _ and < are arrows.
controls_message:
    db "^_:LETTER ", 0
    db "          ", 0
    db "<DEL NEXT>", 0
    db "          ", 0
    db " 2:GUESS  ", 0

too_short_message:
    db "          ", 0
    db "NEEDS FIVE", 0
    db "          ", 0
    db " LETTERS! ", 0
    db "          ", 0

not_a_word_message:
    db "          ", 0
    db "NOT IN THE", 0
    db "          ", 0
    db "WORD LIST!", 0
    db "          ", 0

won_message:
    db "          ", 0
    db "          ", 0
    db "STREAK:   ", 0
    db "          ", 0
    db "2:NEW GAME", 0

lost_message:
    db "  IT WAS  ", 0
    db "          ", 0
    db "          ", 0
    db "          ", 0
    db "2:NEW GAME", 0

praises:
    dw @one, @two, @three, @four, @five, @six
@one:
    db "PSYCHIC!", 0
@two:
    db "AMAZING!", 0
@three:
    db "SO SHARP", 0
@four:
    db "NICE ONE", 0
@five:
    db "NOT BAD!", 0
@six:
    db "AT LAST!", 0
