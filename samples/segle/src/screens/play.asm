; A game, from the first letter to the end.

defc FRAMES_PER_SHAKE = 2
defc LONGEST_STREAK = $99

; Starts a game and plays it. Never returns.
new_game:
    ld a, SONG_NONE
    ld (next_song), a
    ld a, EFFECT_START
    ld (next_effect), a
    call fade_out
    call pick_answer
    xor a
    ld (turn), a
    ld (outcome), a
    call clear_guess

    call load_board_art
    call draw_empty_board
    call draw_panel
    ld hl, draw_board_sprites
    ld (sprite_routine), hl
    call fade_in

@play:
    call next_frame
    call edit_guess
    ld a, (outcome)
    cp OUTCOME_OPEN
    jr z, @play

@game_over:
    call next_frame
    ld a, (pressed)
    and 1 << BUTTON_RESET | 1 << BUTTON_2
    jr z, @game_over
    jr new_game

; Acts on whatever has just been pressed.
; Clobbers: AF, BC, DE, HL, IX
edit_guess:
    call find_letter
    ld a, (pressed)
    bit BUTTON_2, a
    jr nz, submit_guess
    bit BUTTON_RIGHT, a
    jr nz, accept_letter
    bit BUTTON_UP, a
    jr nz, next_letter
    bit BUTTON_DOWN, a
    jr nz, previous_letter
    and 1 << BUTTON_LEFT | 1 << BUTTON_1
    jr nz, delete_letter
    ret

; Finds the letter under the cursor.
; Out:      HL = its address in `guess`
; Clobbers: AF
find_letter:
    ld hl, guess
    ld a, (place)
    jp add_a_to_hl

; Changes a letter to the next one, or to A.
; In:       HL = the letter under the cursor
; Clobbers: AF, BC, DE, HL
next_letter:
    ld c, 'A'
    inc (hl)
    jr wrap_letter

; Changes a letter to the one before, or to Z.
; In:       HL = the letter under the cursor
; Clobbers: AF, BC, DE, HL
previous_letter:
    ld c, 'Z'
    dec (hl)                        ; and run on

; Brings a letter back if it has left the alphabet, and shows it.
; In:       HL = the letter under the cursor, C = the letter to come back to
; Clobbers: AF, BC, DE, HL
wrap_letter:
    ld a, (hl)
    sub 'A'
    cp ALPHABET_SIZE
    jr c, @show
    ld (hl), c
@show:
    ld a, EFFECT_CYCLE
    jr show_letter

; Rubs out the letter under the cursor or, if there is none, the one before it.
; In:       HL = the letter under the cursor
; Clobbers: AF, BC, DE, HL
delete_letter:
    ld a, (hl)
    cp NO_LETTER
    jr nz, @delete
    ld a, (place)
    dec a
    ret m
    ld (place), a
    dec hl
@delete:
    ld (hl), NO_LETTER
    ld a, EFFECT_DELETE             ; and run on

; Shows a change to the letter under the cursor.
; In:       A = the EFFECT_ to play
; Clobbers: AF, BC, DE, HL
show_letter:
    ld (next_effect), a
    ld a, (place)
    ld b, a
    ld c, MARK_NONE
    call draw_letter
    ld hl, controls_message
    jp show_message

; Moves the cursor on, if there is a letter under it and a place after it.
; In:       HL = the letter under the cursor
; Clobbers: AF, HL
accept_letter:
    ld a, (hl)
    cp NO_LETTER
    ret z
    ld a, EFFECT_ACCEPT
    ld (next_effect), a
    ld hl, place
    ld a, (hl)
    cp WORD_LENGTH - 1
    ret z
    inc (hl)
    ret

; Judges the guess, if it is a word, and goes on to the next turn or the end.
; Clobbers: AF, BC, DE, HL, IX
submit_guess:
    ld a, (guess + WORD_LENGTH - 1)
    cp NO_LETTER
    ld hl, too_short_message
    jr z, refuse_guess
    call is_word
    ld hl, not_a_word_message
    jr nz, refuse_guess

    call score_guess
    call reveal_marks
    ld hl, turn
    inc (hl)
    call is_all_green
    jr z, win_game
    ld a, (turn)
    cp MAX_GUESSES
    jr z, lose_game                 ; or else run on

; Empties the guess, and puts the cursor at its left.
; Clobbers: AF, B, HL
clear_guess:
    xor a
    ld (place), a
    ld hl, guess
    ld b, WORD_LENGTH
@next:
    ld (hl), NO_LETTER
    inc hl
    djnz @next
    ret

; Says what is wrong with a guess, and shakes the screen. It costs no turn.
; In:       HL = the message
; Clobbers: AF, BC, DE, HL
refuse_guess:
    call show_message
    ld a, EFFECT_REFUSE
    ld (next_effect), a
    ld hl, shake_offsets
@next:
    ld a, (hl)
    ld (scroll_x), a
    or a
    ret z
    ld a, FRAMES_PER_SHAKE
    call wait_frames
    inc hl
    jr @next

; Ends the game as won.
; Clobbers: AF, BC, DE, HL
win_game:
    ld a, OUTCOME_WON
    ld (outcome), a
    ld a, SONG_WON
    ld (next_song), a
    ld a, (streak)
    cp LONGEST_STREAK
    jp z, show_praise
    add a, 1
    daa
    ld (streak), a
    jp show_praise

; Ends the game as lost.
; Clobbers: AF, BC, DE, HL
lose_game:
    ld a, OUTCOME_LOST
    ld (outcome), a
    ld a, SONG_LOST
    ld (next_song), a
    xor a
    ld (streak), a
    jp show_answer

; Turns the guess's cards over one by one, and colours the alphabet to match.
; In:       guess, marks
; Clobbers: AF, BC, DE, HL
reveal_marks:
    ld hl, add_key_letters
    ld (sprite_routine), hl
    ld b, 0
@next_place:
    ld hl, marks
    ld a, b
    call add_a_to_hl
    ld c, (hl)
    call flip_card
    ld hl, guess
    ld a, b
    call add_a_to_hl
    ld a, (hl)
    call mark_key
    inc b
    ld a, b
    cp WORD_LENGTH
    jr nz, @next_place
    ld hl, draw_board_sprites
    ld (sprite_routine), hl
    ret

shake_offsets:
    db 3, -3, 2, -2, 1, -1, 0
