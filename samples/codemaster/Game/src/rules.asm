; The rules: making a code, and judging a guess.

; How many symbols each mode plays with.
symbols_in_mode:
    db SYMBOL_COUNT, SYMBOL_COUNT, DIGIT_COUNT, SYMBOL_COUNT

; Makes a random code that is not the one before.
; In:       mode
; Out:      code
; Clobbers: A, X, Y
make_code:
    ldx #CODE_LENGTH - 1
@keep_last:
    lda code,x
    sta last_code,x
    dex
    bpl @keep_last

@start_again:
    ldx #0
@next_place:
    jsr pick_symbol
    sta code,x
    inx
    cpx #CODE_LENGTH
    bne @next_place

@compare:
    dex
    bmi @start_again
    lda code,x
    cmp last_code,x
    beq @compare
    rts

; Picks a symbol for one place. It draws again until it gets one that the mode allows, which keeps
; them all equally likely.
; In:       X = the place, mode, the code to the left of the place
; Out:      A
; Clobbers: Y
pick_symbol:
    jsr random
    and #SYMBOL_COUNT - 1
    ldy mode
    cmp symbols_in_mode,y
    bcs pick_symbol
    cpy #MODE_NORMAL
    bne @done

    stx scratch
    ldy scratch
@earlier_place:
    dey
    bmi @done
    cmp code,y
    bne @earlier_place
    beq pick_symbol
@done:
    rts

; Works out the clue. Each symbol of the code is counted once, and exact matches come first.
; In:       code, guess
; Out:      exact_count, misplaced_count
; Clobbers: A, X, Y
score_guess:
    lda #0
    sta exact_count
    sta misplaced_count
    ldx #SYMBOL_COUNT - 1
@clear:
    sta unmatched,x
    dex
    bpl @clear

    ; Count the exact matches, and what they leave of the code.
    ldy #CODE_LENGTH - 1
@find_exact:
    lda code,y
    cmp guess,y
    bne @left_over
    inc exact_count
    bne @next_exact
@left_over:
    tax
    inc unmatched,x
@next_exact:
    dey
    bpl @find_exact

    ; Each other symbol of the guess may use up one of those.
    ldy #CODE_LENGTH - 1
@find_misplaced:
    lda guess,y
    cmp code,y
    beq @next_misplaced
    tax
    lda unmatched,x
    beq @next_misplaced
    dec unmatched,x
    inc misplaced_count
@next_misplaced:
    dey
    bpl @find_misplaced
    rts

; Gives one light of the clue. They are sorted by kind, so they say nothing about places.
; In:       A = which light, from 0; exact_count, misplaced_count
; Out:      Y = a LIGHT_
; Clobbers: A
get_light:
    ldy #LIGHT_EXACT
    sec
    sbc exact_count
    bcc @done
    ldy #LIGHT_MISPLACED
    cmp misplaced_count
    bcc @done
    ldy #LIGHT_MISS
@done:
    rts
