; A game: level after level, until the lives run out.

    include "src/include/common.asm"

    public new_game

    extern next_frame, wait_frames, fade_out, fade_in, look_up_word, draw_text, draw_number
    extern no_sprites, add_sprite
    extern find_neighbor, draw_things, redraw_cells, draw_cell, find_pixel, show_message
    extern place_snake, request_turn, take_queued_turn, step_snake, drop_tail, draw_tail
    extern draw_box, start_choice, update_choice
    extern record_score, draw_score
    extern load_level

defc BASE_PACE = 8                  ; in 256ths of a step each frame
defc PACE_PER_SPEED = 4
defc MAX_PACE = 64
defc STEPS_PER_RISE = 50
defc MAX_LIVES = 99
defc FRAMES_PER_SEGMENT = 3         ; as the snake leaves or shrivels
defc END_FRAMES = 45
defc GAME_OVER_FRAMES = 120

defgroup { PAUSE_CONTINUE, PAUSE_ABORT, PAUSE_QUIT, PAUSE_ITEMS }

; Starts a game. Never returns.
; In:       first_level, speed
new_game:
    ld a, (first_level)
    ld (level), a
    ld a, START_LIVES
    ld (lives), a
    ld hl, 0
    ld (score), hl
    ld (score + 1), hl
    xor a
    ld (steps), a
    ld (pop_ups_shown), a

    ld a, (speed)
    ld b, a
    ld a, BASE_PACE
@add_speed:
    add a, PACE_PER_SPEED
    djnz @add_speed
    ld (pace), a                    ; and run on

; Plays a level, from its start. Never returns.
; In:       level
play_level:
    call fade_out
    ld a, SONG_PLAY
    ld (next_song), a
    call load_level
    call draw_things
    call place_snake
    ld hl, status_text
    call draw_text
    call draw_status
    ld hl, level_name
    call show_message
    ld hl, add_tongue
    ld (sprite_routine), hl
    call fade_in

@wait_for_direction:
    call play_frame
    jr nz, @set_off
    ld a, (fate)
    or a
    jr z, @wait_for_direction
    jr lose_life

@set_off:
    ld a, $ff                       ; so that the first step comes at once
    ld (progress), a
@move:
    ld a, (fate)
    or a
    call z, keep_pace
    ld a, (fate)
    cp FATE_ESCAPED
    jr z, escape
    or a
    jr nz, lose_life
    call play_frame
    jr @move

; Scores the snake as it slides out, gives a life, and goes on to the next level. Never returns.
escape:
    ld a, SONG_ESCAPED
    call announce_fate
    ld a, (length)
    ld b, a
@next_segment:
    call score_segment
    call shorten_snake
    djnz @next_segment

    ld hl, lives
    ld a, (hl)
    cp MAX_LIVES
    adc a, 0                        ; one more, unless it is at the most
    ld (hl), a
    call draw_status
    ld a, END_FRAMES
    call wait_frames

    ld hl, level
    inc (hl)
    ld a, (hl)
    sub LEVEL_COUNT
    jr nz, play_level
    ld (hl), a
    jp play_level

; Shrivels the snake, and tries the level again if there is a life left. Never returns.
lose_life:
    ld a, SONG_DIED
    call announce_fate
    ld a, (head)
    ld c, a
    ld a, (heading)
    add a, CELL_DEAD
    call draw_cell
    ld a, END_FRAMES
    call wait_frames
    ld a, (segments)
    ld b, a
@next_segment:
    call shorten_snake
    djnz @next_segment

    ld hl, lives
    dec (hl)
    jp nz, play_level               ; or else run on

; Ends the game. Never returns.
game_over:
    call draw_status
    ld a, SONG_NONE
    ld (next_song), a
    ld hl, no_sprites
    ld (sprite_routine), hl
    ld de, 8 << 8 | 10
    ld bc, 10 << 8 | 12
    call draw_box
    ld hl, game_over_text
    call draw_text
    ld a, GAME_OVER_FRAMES
    call wait_frames
    jp record_score

; Runs a frame of the player's part: steering, and Pause.
; Out:      the Z flag is clear if the snake took a direction
; Clobbers: AF, BC, DE, HL
play_frame:
    call next_frame
    ld a, (pressed)
    bit BUTTON_PAUSE, a
    jr nz, pause_game
    ld c, a
    ld hl, controls + DIRECTION_COUNT - 1
    ld b, DIRECTION_COUNT - 1
@next_direction:
    ld a, (hl)
    and c
    call nz, request_turn
    ret nz
    dec hl
    dec b
    jp p, @next_direction
    xor a
    ret

; Offers Continue, Abort and Quit. Quit does not return.
; Out:      fate; the Z flag is set
; Clobbers: AF, BC, DE, HL
pause_game:
    ld de, 6 << 8 | 8
    ld bc, 14 << 8 | 16
    call draw_box
    ld hl, pause_text
    call draw_text
    ld a, PAUSE_ITEMS
    ld de, 11 << 8 | 11
    call start_choice
@next_frame:
    call update_choice
    jr nz, @chosen
    ld a, (pressed)
    bit BUTTON_PAUSE, a
    jr z, @next_frame
    ld a, PAUSE_CONTINUE
    ld (choice), a

@chosen:
    ld hl, add_tongue
    ld (sprite_routine), hl
    call redraw_cells
    ld a, (choice)
    cp PAUSE_CONTINUE
    ret z
    cp PAUSE_QUIT
    jr z, @quit
    ld a, FATE_ABORTED
    ld (fate), a
    xor a
    ret
@quit:
    ld sp, STACK_TOP                ; screens run with nothing on the stack
    jp game_over

; Takes a step whenever one is due, and now and then goes a little faster.
; Clobbers: AF, BC, DE, HL
keep_pace:
    ld a, (pace)
    ld hl, progress
    add a, (hl)
    ld (hl), a
    ret nc
    call step_snake
    call take_queued_turn

    ld hl, steps
    inc (hl)
    ld a, (hl)
    sub STEPS_PER_RISE
    ret nz
    ld (hl), a
    ld a, (pace)
    cp MAX_PACE
    adc a, 0
    ld (pace), a
    ret

; Says how the level ended.
; In:       A = the SONG_ to play, fate
; Clobbers: AF, BC, DE, HL
announce_fate:
    ld (next_song), a
    ld hl, no_sprites
    ld (sprite_routine), hl
    ld hl, fate_messages - 2        ; there is none for FATE_ALIVE
    ld a, (fate)
    call look_up_word
    jp show_message

; Takes a segment off the board, if any is left, and waits a moment.
; Clobbers: AF, DE, HL
shorten_snake:
    push bc
    ld a, (segments)
    or a
    call nz, drop_tail
    call draw_tail
    pop bc
    ld a, FRAMES_PER_SEGMENT
    jp wait_frames

; Adds ten times the starting speed to the score, which stops short of a million.
; Clobbers: AF, DE, HL
score_segment:
    ld a, (speed)
    rept 4
        add a, a
    endr
    ld hl, score + SCORE_SIZE - 1
    add a, (hl)
    daa
    ld (hl), a
    rept SCORE_SIZE - 1
        dec hl
        ld a, (hl)
        adc a, 0
        daa
        ld (hl), a
    endr
    jr nc, draw_status
    ld hl, $9999
    ld (score), hl
    ld (score + 1), hl              ; and run on

; Draws the level's number, the lives and the score.
; Clobbers: AF, DE, HL
draw_status:
    ld a, (level)
    inc a
    ld de, 7
    call draw_number
    ld a, (lives)
    ld de, 16
    call draw_number
    ld hl, score
    ld de, 25
    jp draw_score

; The game's sprite routine: the snake flicks its tongue.
; Clobbers: AF, BC, DE, HL
add_tongue:
    ld a, (clock)
    and %00110100
    ret nz
    ld a, (head)
    ld c, a
    ld a, (heading)
    ld b, a
    call find_neighbor
    ret c
    call find_pixel
    ld hl, tongue_offsets
    ld a, b
    call look_up_word
    add hl, de
    ex de, hl
    ld a, b
    add a, TILE_TONGUE
    jp add_sprite

; For each direction: X and Y within the square ahead.
tongue_offsets:
    db 4, 8
    db 0, 4
    db 4, 0
    db 8, 4

status_text:
    db 0 + HIGHLIGHT, 1, "LEVEL    LIVES    SCORE", 0
    db END_OF_TEXT

pause_text:
    db 9 + HIGHLIGHT, 13, "PAUSED", 0
    db 11, 13, "CONTINUE", 0
    db 13, 13, "ABORT", 0
    db 15, 13, "QUIT", 0
    db END_OF_TEXT

game_over_text:
    db 11 + HIGHLIGHT, 14, "GAME", 0
    db 13 + HIGHLIGHT, 14, "OVER", 0
    db END_OF_TEXT

fate_messages:
    dw @escaped, @bitten, @trapped, @shrunk, @aborted
@escaped:
    db "FREE! HAVE ANOTHER LIFE.", 0
@bitten:
    db "YOU BIT YOURSELF!", 0
@trapped:
    db "NOWHERE LEFT TO GO!", 0
@shrunk:
    db "YOU SHRANK AWAY!", 0
@aborted:
    db "YOU GAVE UP.", 0
