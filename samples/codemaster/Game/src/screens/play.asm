; A game, from the first guess to the end.

FRAMES_PER_LIGHT  = 7
FRAMES_PER_REVEAL = 8

; Starts a game. Never returns.
; In:       mode
new_game:
    jsr fade_out                    ; first, as the old game's lights may still be showing
    ldx #MAX_GUESSES * CODE_LENGTH - 1
@clear_board:
    lda #EMPTY
    sta guesses,x
    lda #LIGHT_OFF
    sta lights,x
    dex
    bpl @clear_board

    lda #0
    sta turn
    sta symbols_entered
    lda #OUTCOME_OPEN
    sta outcome
    lda #REMARK_START
    sta remark
    jsr clear_guess
    lda #SONG_THINKING
    sta next_song

    lda mode
    cmp #MODE_TWO_PLAYERS
    beq resume_game
    jsr make_code
    lda #CODE_LENGTH
    sta symbols_entered             ; and run on

; Goes to wherever the game has got to. Never returns.
resume_game:
    lda symbols_entered
    cmp #CODE_LENGTH
    beq play_screen
    jmp code_entry_screen

; Shows the board and plays on it. Never returns.
play_screen:
    jsr fade_out
    jsr draw_board
    jsr fade_in
@next_frame:
    jsr next_frame
    lda pressed
    and #BUTTON_SELECT
    beq @no_menu
    jmp menu_screen
@no_menu:
    lda outcome
    bne @game_over
    jsr edit_guess
    jmp @next_frame
@game_over:
    lda pressed
    and #BUTTON_START | BUTTON_A
    beq @next_frame
    jmp new_game

; Acts on whatever the first pad has just pressed.
; Clobbers: A, X, Y
edit_guess:
    lda pressed
    and #BUTTON_UP
    bne next_symbol
    lda pressed
    and #BUTTON_DOWN
    bne previous_symbol
    lda pressed
    and #BUTTON_LEFT | BUTTON_RIGHT
    bne move_cursor
    lda pressed
    and #BUTTON_A | BUTTON_START
    bne submit_guess
    rts

; Changes the symbol under the cursor to the next one, or the first.
; Clobbers: A, X, Y
next_symbol:
    ldx place
    ldy mode
    inc guess,x                     ; EMPTY comes just before 0
    lda guess,x
    cmp symbols_in_mode,y
    bcc show_symbol
    lda #0
    sta guess,x
    beq show_symbol

; Changes the symbol under the cursor to the one before, or the last.
; Clobbers: A, X, Y
previous_symbol:
    ldx place
    ldy mode
    dec guess,x
    bpl show_symbol
    lda symbols_in_mode,y
    sta guess,x
    dec guess,x                     ; and run on

; Puts a changed symbol on the board.
; In:       X = its place
; Clobbers: A, X, Y
show_symbol:
    lda #EFFECT_CYCLE
    sta next_effect
    ldy guess,x
    jsr find_slot
    tya
    sta guesses,x
    jmp draw_slot

; Moves the cursor left or right, and round from one end to the other.
; Clobbers: A, X
move_cursor:
    ldx place
    inx
    lda pressed
    and #BUTTON_RIGHT
    bne @wrap
    dex
    dex
@wrap:
    txa
    and #CODE_LENGTH - 1
    sta place
    lda #EFFECT_MOVE
    sta next_effect
    rts

; Judges the guess, if it is whole, and goes on to the next turn or the end.
; Clobbers: A, X, Y
submit_guess:
    ldx #CODE_LENGTH - 1
@check_place:
    lda guess,x
    cmp #EMPTY
    beq @refuse
    dex
    bpl @check_place

    jsr score_guess
    jsr turn_on_lights
    inc turn
    lda exact_count
    cmp #CODE_LENGTH
    beq win_game
    lda turn
    cmp #MAX_GUESSES
    beq lose_game
    jsr clear_guess
    jmp remark_on_clue

@refuse:
    lda #EFFECT_REFUSE
    sta next_effect
    lda #REMARK_UNFINISHED
    jmp say

; Ends the game as won.
; Clobbers: A, X, Y
win_game:
    lda #OUTCOME_WON
    ldx #SONG_WON
    ldy #REMARK_WON
    bne end_game

; Ends the game as lost.
; Clobbers: A, X, Y
lose_game:
    lda #OUTCOME_LOST
    ldx #SONG_LOST
    ldy #REMARK_LOST                ; and run on

; Ends the game, and uncovers the code a symbol at a time.
; In:       A = an OUTCOME_, X = a SONG_, Y = a REMARK_
; Clobbers: A, X, Y
end_game:
    sta outcome
    stx next_song
    tya
    jsr say
    jsr draw_status
    lda #0
    sta step
@next_place:
    lda #FRAMES_PER_REVEAL
    jsr wait_frames
    ldx step
    jsr draw_code_place
    inc step
    lda step
    cmp #CODE_LENGTH
    bne @next_place
    rts

; Turns on the clue's lights one by one, each with its own note.
; In:       exact_count, misplaced_count, turn
; Clobbers: A, X, Y
turn_on_lights:
    lda #0
    sta step
@next_light:
    lda step
    jsr get_light
    ldx step
    jsr find_slot
    tya
    sta lights,x
    clc
    adc #EFFECT_LIGHTS - LIGHT_EXACT
    sta next_effect
    lda #FRAMES_PER_LIGHT
    jsr wait_frames
    inc step
    lda step
    cmp #CODE_LENGTH
    bne @next_light
    rts

; Has the Codemaster say how near the guess was.
; In:       exact_count, misplaced_count, turn
; Clobbers: A, X, Y
remark_on_clue:
    lda #REMARK_LAST_CHANCE
    ldx turn
    cpx #MAX_GUESSES - 1
    beq @say
    lda #REMARK_MATCHES
    clc
    adc exact_count
    adc misplaced_count
@say:
    jmp say

; Empties the guess, and puts the cursor at its left.
; Clobbers: A, X
clear_guess:
    lda #EMPTY
    ldx #CODE_LENGTH
@next:
    dex
    sta guess,x
    bne @next
    stx place
    rts

; Finds a place of this turn's row in `guesses` and `lights`.
; In:       X = the place
; Out:      X = the slot: turn * CODE_LENGTH + place
; Clobbers: A
find_slot:
    stx scratch
    lda turn
    asl
    asl
    adc scratch
    tax
    rts
