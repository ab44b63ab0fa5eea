; The rules: judging a guess.

; Marks each letter of the guess. Each letter of the answer is matched once, and greens come first.
; In:       answer, guess
; Out:      marks
; Clobbers: AF, BC, DE, HL, IX
score_guess:
    ld hl, answer
    ld de, unmatched
    ld bc, WORD_LENGTH
    ldir

    ; IX walks along the guess, and reaches the other arrays by their distance from it.
    ld ix, guess
    ld b, WORD_LENGTH
@find_green:
    ld (ix + marks - guess), MARK_GREY
    ld a, (ix + 0)
    cp (ix + unmatched - guess)
    jr nz, @next_green
    ld (ix + marks - guess), MARK_GREEN
    ld (ix + unmatched - guess), NO_LETTER
@next_green:
    inc ix
    djnz @find_green

    ld ix, guess
    ld b, WORD_LENGTH
@find_yellow:
    ld a, (ix + marks - guess)
    cp MARK_GREEN
    jr z, @next_yellow
    ld a, (ix + 0)
    call take_unmatched
    jr nz, @next_yellow
    ld (ix + marks - guess), MARK_YELLOW
@next_yellow:
    inc ix
    djnz @find_yellow
    ret

; Uses up one of the answer's unmatched copies of a letter, if it has one.
; In:       A = the letter
; Out:      the Z flag is set if it had
; Clobbers: F, HL
take_unmatched:
    push bc
    ld hl, unmatched
    ld bc, WORD_LENGTH
    cpir
    pop bc
    ret nz
    dec hl
    ld (hl), NO_LETTER
    ret

; Tells whether the guess is the answer.
; In:       marks
; Out:      the Z flag is set if it is
; Clobbers: AF, B, HL
is_all_green:
    ld hl, marks
    ld b, WORD_LENGTH
    ld a, MARK_GREEN
@next:
    cp (hl)
    ret nz
    inc hl
    djnz @next
    ret
