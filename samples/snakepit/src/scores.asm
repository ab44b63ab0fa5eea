; The high scores, and putting a name to a new one.

    include "src/include/common.asm"

    public record_score, scores_screen, draw_score

    extern next_frame, fade_in, locate, add_a_to_hl, draw_text, put_digits, put_character
    extern add_sprite
    extern adjust_number, count_up, count_down, start_page
    extern title_screen, back_to_title
    extern save_settings

defc TABLE_ROW = 8
defc NAME_COLUMN = 10

; Puts the game's score in the table if it is good enough, and asks for a name. Never returns.
record_score:
    call find_rank
    jp nc, title_screen
    push bc
    call insert_entry
    push hl
    call draw_scores
    ld hl, naming_text
    call draw_text
    call fade_in
    pop hl
    pop bc
    call enter_name
    call save_settings
    jp title_screen

; Shows the table until a button is pressed. Never returns.
scores_screen:
    call draw_scores
    call fade_in
@next_frame:
    call next_frame
    ld a, (pressed)
    and EITHER_BUTTON
    jr z, @next_frame
    jp back_to_title

; Finds the first entry that the score beats.
; Out:      C = its rank, from 0; HL = the entry; the carry is set if there is one
; Clobbers: AF, B, DE
find_rank:
    ld hl, high_scores
    ld c, 0
@next_entry:
    push hl
    ld de, score
    ex de, hl
    ld b, SCORE_SIZE
@next_byte:
    ld a, (de)
    cp (hl)
    jr nz, @compared
    inc de
    inc hl
    djnz @next_byte
@compared:
    pop hl
    ret c
    ld de, ENTRY_SIZE
    add hl, de
    inc c
    ld a, c
    cp ENTRY_COUNT
    jr nz, @next_entry
    ret

; Moves the lower entries down, and fills the gap with the score and a new name.
; In:       HL = the entry
; Out:      HL = its name
; Clobbers: AF, BC, DE
insert_entry:
    push hl
    ex de, hl
    ld hl, high_scores + (ENTRY_COUNT - 1) * ENTRY_SIZE
    or a
    sbc hl, de
    jr z, @fill
    ld b, h
    ld c, l
    ld hl, high_scores + (ENTRY_COUNT - 1) * ENTRY_SIZE - 1
    ld de, high_scores + ENTRY_COUNT * ENTRY_SIZE - 1
    lddr
@fill:
    pop de
    ld hl, score
    ld bc, SCORE_SIZE
    ldir
    push de
    ld hl, new_name
    ld bc, NAME_LENGTH
    ldir
    pop hl
    ret

; Lets the player spell a name: Up and Down change a letter, Left and Right move, a button ends.
; In:       HL = the name, C = its rank
; Clobbers: AF, BC, DE, HL
enter_name:
    ld a, c
    ld (choice), a
    xor a
    ld (cursor), a
    ex de, hl
    ld hl, add_name_cursor
    ld (sprite_routine), hl
@next_frame:
    call next_frame
    ld hl, cursor
    ld b, NAME_LENGTH
    call adjust_number
    ld a, (hl)
    ld h, d
    ld l, e
    call add_a_to_hl
    call change_letter
    push de
    call draw_entries
    pop de
    ld a, (pressed)
    and EITHER_BUTTON
    jr z, @next_frame

    ex de, hl                       ; the full stops only marked empty places
    ld b, NAME_LENGTH
@next_letter:
    ld a, (hl)
    cp '.'
    jr nz, @keep
    ld (hl), ' '
@keep:
    inc hl
    djnz @next_letter
    ret

; Lets Up and Down take a character through the alphabet and the full stop.
; In:       HL = the character
; Clobbers: AF, B
change_letter:
    ; For the time being, number them from 0 for the full stop.
    ld a, (hl)
    sub 'A' - 1
    jr nc, @number
    xor a
@number:
    ld (hl), a
    ld b, 'Z' - 'A' + 2
    ld a, (repeated)
    bit BUTTON_UP, a
    call nz, count_up
    ld a, (repeated)
    bit BUTTON_DOWN, a
    call nz, count_down

    ld a, (hl)
    ld (hl), '.'
    or a
    ret z
    add a, 'A' - 1
    ld (hl), a
    ret

; The sprite routine for a name: a blinking arrow under the letter being set.
; Clobbers: AF, DE
add_name_cursor:
    ld a, (clock)
    and %00011000
    ret z
    ld a, (choice)
    add a, a
    add a, TABLE_ROW + 1
    ld d, a
    ld a, (cursor)
    add a, NAME_COLUMN
    ld e, a
    rept 3
        sla d
        sla e
    endr
    ld a, TILE_FONT + '^' - FIRST_CHARACTER
    jp add_sprite

; Draws the page, in the dark.
; Clobbers: AF, BC, DE, HL
draw_scores:
    call start_page
    ld hl, scores_text
    call draw_text                  ; and run on

; Draws every name and score.
; Clobbers: AF, BC, DE, HL
draw_entries:
    ld hl, high_scores
    ld d, TABLE_ROW
    ld c, ENTRY_COUNT
@next_entry:
    push de
    ld e, NAME_COLUMN + NAME_LENGTH + 3
    call draw_score
    pop de
    push de
    ld e, NAME_COLUMN
    call locate
    ld b, NAME_LENGTH
@next_letter:
    ld a, (hl)
    inc hl
    call put_character
    djnz @next_letter
    pop de
    inc d
    inc d
    dec c
    jr nz, @next_entry
    ret

; Draws a score's six digits.
; In:       HL = the score, DE = the position
; Out:      HL = the byte after it
; Clobbers: AF, DE
draw_score:
    call locate
    rept SCORE_SIZE
        ld a, (hl)
        inc hl
        call put_digits
    endr
    ret

new_name:
    db "A....."

scores_text:
    db 4 + HIGHLIGHT, 10, "HIGH SCORES", 0
    db TABLE_ROW + HIGHLIGHT, 7, "1", 0
    db TABLE_ROW + 2 + HIGHLIGHT, 7, "2", 0
    db TABLE_ROW + 4 + HIGHLIGHT, 7, "3", 0
    db TABLE_ROW + 6 + HIGHLIGHT, 7, "4", 0
    db TABLE_ROW + 8 + HIGHLIGHT, 7, "5", 0
    db END_OF_TEXT

naming_text:
    db 19 + HIGHLIGHT, 4, "^_ LETTER  <> MOVE  1:OK", 0
    db END_OF_TEXT
