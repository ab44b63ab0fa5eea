; The rules: how the snake moves, eats, pushes and dies.
;
; It is kept as a head, a tail, and in `exits` the way that the head left each square. The tail
; follows those.

    include "src/include/common.asm"

    public place_snake, request_turn, take_queued_turn, step_snake, drop_tail, draw_tail

    extern add_a_to_hl, random
    extern find_neighbor, get_thing, has_thing, find_start, set_thing, draw_cell

defc PATIENCE = 5                   ; steps that a stopped snake waits before it turns by itself

; What lies ahead. It can live through the first two.
defgroup { WAY_OPEN, WAY_OUT, WAY_BITE, WAY_BLOCKED }

; Puts the snake's head in the edge. The rest of it follows the head in.
; Clobbers: AF, BC, DE, HL
place_snake:
    call find_start
    ld a, c
    ld (head), a
    ld (tail), a
    ld a, b
    ld (heading), a
    ld (wanted), a
    ld a, NO_DIRECTION
    ld (queued), a
    ld a, START_LENGTH
    ld (length), a
    ld a, 1
    ld (segments), a
    xor a
    ld (has_moved), a
    ld (stalls), a
    ld (fate), a                    ; and run on

; Lays the head on a square.
; In:       C = the square, heading
; Clobbers: AF, DE, HL
lay_head:
    call get_thing
    set SNAKE_BIT, (hl)
    ld a, (heading)
    add a, CELL_HEAD
    jp draw_cell

; Takes a direction from the player. If the snake is moving and has a turn yet to make, this one
; waits for the step after, so that two quick presses make a U-turn.
; In:       B = the direction
; Out:      the Z flag is set if it was refused
; Clobbers: AF
request_turn:
    ld a, (stalls)
    or a
    jr nz, steer_snake
    push hl
    ld a, (heading)
    ld hl, wanted
    cp (hl)
    pop hl
    jr z, steer_snake
    ld a, b
    ld (queued), a
    ret

; Hands the snake the turn that was waiting, if one was.
; Clobbers: AF, B, HL
take_queued_turn:
    ld hl, queued
    ld a, (hl)
    cp NO_DIRECTION
    ret z
    ld (hl), NO_DIRECTION
    ld b, a                         ; and run on

; Gives the snake a direction for its next step, unless that is straight back.
; In:       B = the direction
; Out:      the Z flag is set if it was refused
; Clobbers: AF
steer_snake:
    ld a, (heading)
    xor 2
    cp b
    ret z
    ld a, b
    ld (wanted), a
    ld a, 0                         ; leaves the flags alone
    ld (stalls), a
    ret

; Takes one step, or tries to.
; Out:      fate
; Clobbers: AF, BC, DE, HL
step_snake:
    ld a, (wanted)
    ld b, a
    call look_ahead
    cp WAY_BLOCKED
    jr z, stall
    cp WAY_OPEN
    jr z, advance
    cp WAY_BITE
    ld a, FATE_BITTEN
    jr z, set_fate
    call leave_square
    ld a, FATE_ESCAPED              ; and run on

; Ends the level.
; In:       A = a FATE_
; Clobbers: nothing
set_fate:
    ld (fate), a
    ret

; Spends a step stopped. With no way to go it dies, and if left to itself it takes one at random.
; Clobbers: AF, BC, HL
stall:
    call has_way
    ld a, FATE_TRAPPED
    jr nc, set_fate
    ld hl, stalls
    inc (hl)
    ld a, (hl)
    cp PATIENCE
    ret c
@pick_way:
    call random
    ld a, h
    and DIRECTION_COUNT - 1
    ld b, a
    call look_ahead
    cp WAY_BITE
    jr nc, @pick_way
    jr steer_snake

; Moves the head to an open square, and the tail after it.
; In:       B = the direction, C = the square
; Clobbers: AF, BC, DE, HL
advance:
    call leave_square
    ld a, c
    ld (head), a
    ld a, 1
    ld (has_moved), a
    ld hl, segments
    inc (hl)
    push bc
    call take_thing
    pop bc
    call lay_head

@trim:
    ld a, (length)
    ld hl, segments
    cp (hl)
    jr nc, @trimmed
    call drop_tail
    jr @trim
@trimmed:
    call draw_tail
    ld a, (length)
    cp START_LENGTH
    ret nc
    ld a, FATE_SHRUNK
    jr set_fate

; Turns the head's square into part of the body.
; In:       B = the direction in which the head is leaving
; Out:      heading
; Clobbers: AF, DE, HL
leave_square:
    push bc
    ld a, (head)
    ld c, a
    ld hl, exits
    call add_a_to_hl
    ld (hl), b
    ld hl, heading
    ld a, (hl)
    ld (hl), b
    add a, a
    add a, a
    add a, b
    add a, CELL_BODY
    call draw_cell
    pop bc
    ret

; Pushes or eats what is on the square that the head is entering.
; In:       B = the direction, C = the square
; Clobbers: AF, C, DE, HL
take_thing:
    call get_thing
    cp THING_LIGHT
    ret c                           ; nothing, or a pop-up brick
    ld (hl), THING_NONE
    ld hl, length
    jr z, @light
    cp THING_DARK
    jr z, @dark

    ld a, EFFECT_PUSH
    ld (next_effect), a
    call find_neighbor
    ld a, THING_PINK
    jp set_thing
@dark:
    dec (hl)
    ld a, EFFECT_DARK
    ld (next_effect), a
    ret
@light:
    inc (hl)
    ld a, EFFECT_LIGHT
    ld (next_effect), a
    ld a, THING_LIGHT
    call has_thing
    ret z                           ; or else that was the last: run on

; Takes every drop brick away.
; Clobbers: AF, C, DE, HL
remove_drop_bricks:
    ld c, 0
@next:
    call get_thing
    cp THING_DROP
    jr nz, @skip
    ld a, EFFECT_DROP
    ld (next_effect), a
    ld a, THING_NONE
    call set_thing
@skip:
    inc c
    ld a, c
    cp BOARD_SIZE
    jr nz, @next
    ret

; Takes the last segment off the board. A pop-up brick under it rises.
; Clobbers: AF, BC, DE, HL
drop_tail:
    call find_tail
    call get_thing
    and THING_MASK
    jr z, @clear
    ld a, THING_RISEN
@clear:
    call set_thing
    call find_neighbor
    ld a, c
    ld (tail), a
    ld hl, segments
    dec (hl)
    ret

; Draws the last segment as a tail, unless it is the head.
; Clobbers: AF, BC, DE, HL
draw_tail:
    ld a, (segments)
    cp 2
    ret c
    call find_tail
    ld a, b
    add a, CELL_TAIL
    jp draw_cell

; Finds the last segment.
; Out:      C = its square, B = the way to the next segment
; Clobbers: AF, HL
find_tail:
    ld a, (tail)
    ld c, a
    ld hl, exits
    call add_a_to_hl
    ld b, (hl)
    ret

; Says what a step would meet.
; In:       B = the direction
; Out:      A = a WAY_, C = the square
; Clobbers: F, HL
look_ahead:
    ld a, (head)
    ld c, a
    call find_neighbor
    jr c, @outside
    call get_thing
    bit SNAKE_BIT, a
    jr nz, @bite
    cp THING_PINK
    jr c, @open
    jr nz, @blocked

    push bc
    call find_neighbor
    jr c, @stuck
    call get_thing
    cp THING_NONE
@stuck:
    pop bc
    jr c, @blocked
    jr nz, @blocked
@open:
    ld a, WAY_OPEN
    ret
@bite:
    ld a, WAY_BITE
    ret
@outside:
    ld a, (has_moved)               ; it cannot leave by the square that it came in on
    or a
    ld a, WAY_OUT
    ret nz
@blocked:
    ld a, WAY_BLOCKED
    ret

; Tells whether there is a step that the snake would live through.
; Out:      the carry is set if there is
; Clobbers: AF, BC, HL
has_way:
    ld b, DIRECTION_COUNT - 1
@next:
    call look_ahead
    cp WAY_BITE
    ret c
    dec b
    jp p, @next
    ret
