; Menus: a box, a list with a pointer, and numbers that Left and Right change.

    include "src/include/common.asm"

    public draw_box, start_choice, update_choice, adjust_number, count_up, count_down, click
    public start_page

    extern next_frame, fade_out, clear_box, add_sprite
    extern set_scene, draw_cell_at

; Clears a rectangle and puts a wall of steel plates round it.
; In:       DE = the position, B = rows, C = columns; all four are even
; Clobbers: AF, BC, DE, HL
draw_box:
    push bc
    push de
@next_row:
    push bc
    push de
@next_plate:
    push de
    ld a, CELL_PLATE
    call draw_cell_at
    pop de
    inc e
    inc e
    dec c
    dec c
    jr nz, @next_plate
    pop de
    pop bc
    inc d
    inc d
    dec b
    djnz @next_row

    pop hl
    ld de, 2 << 8 | 2               ; the thickness of the wall
    add hl, de
    ex (sp), hl
    sbc hl, de
    sbc hl, de
    ld b, h
    ld c, l
    pop de
    jp clear_box

; Puts the pointer at the first item of a list. The items are two rows apart.
; In:       A = how many items, DE = the pointer's position
; Clobbers: AF, HL
start_choice:
    ld (choice_count), a
    ld (choice_position), de
    xor a
    ld (choice), a
    ld hl, add_pointer
    ld (sprite_routine), hl
    ret

; Runs a frame, in which Up and Down move the pointer.
; Out:      choice; the Z flag is clear if either button chose it
; Clobbers: AF, BC, HL
update_choice:
    call next_frame
    ld a, (choice_count)
    ld b, a
    ld hl, choice
    ld a, (repeated)
    bit BUTTON_UP, a
    call nz, count_down
    ld a, (repeated)
    bit BUTTON_DOWN, a
    call nz, count_up
    ld a, (pressed)
    and EITHER_BUTTON
    ret z
    ld a, EFFECT_CHOOSE
    ld (next_effect), a
    ret

; Lets Left and Right change a number.
; In:       HL = the number, B = how many values it has
; Clobbers: AF
adjust_number:
    ld a, (repeated)
    bit BUTTON_LEFT, a
    jr nz, count_down
    bit BUTTON_RIGHT, a
    ret z                           ; or else run on

; Adds 1 to a number, going round to 0.
; In:       HL = the number, B = how many values it has
; Clobbers: AF
count_up:
    inc (hl)
    ld a, (hl)
    cp b
    jr c, click
    ld (hl), 0
    jr click

; Takes 1 from a number, going round from 0.
; In:       HL = the number, B = how many values it has
; Clobbers: AF
count_down:
    ld a, (hl)
    or a
    jr nz, @take
    ld (hl), b
@take:
    dec (hl)                        ; and run on

; Plays the sound of something moving.
; Clobbers: A
click:
    ld a, EFFECT_MOVE
    ld (next_effect), a
    ret

; A list's sprite routine: a pointer that nudges towards its item.
; Clobbers: AF, DE
add_pointer:
    ld de, (choice_position)
    ld a, (choice)
    add a, a
    add a, d
    ld d, a
    rept 3
        sla d
        sla e
    endr
    ld a, (clock)
    and %00010000
    jr z, @add
    inc e
    inc e
@add:
    ld a, TILE_FONT + '>' - FIRST_CHARACTER
    jp add_sprite

; Fades to an empty page, with a snake round it.
; Clobbers: AF, BC, DE, HL
start_page:
    call fade_out
    xor a
    call set_scene
    ld hl, page_border
    ld de, 0
@next_run:
    ld a, (hl)
    or a
    ret z
    ld b, a
    inc hl
    ld c, (hl)
    inc hl
@next_cell:
    push hl
    push de
    ld a, c
    call draw_cell_at
    pop de
    pop hl
    ld a, (hl)
    add a, e
    ld e, a
    inc hl
    ld a, (hl)
    dec hl
    add a, d
    ld d, a
    djnz @next_cell
    inc hl
    inc hl
    jr @next_run

; Clockwise from the top left. A run is a count, a picture, and the columns and rows to step by.
page_border:
    db 1, CELL_TAIL + RIGHT, 2, 0
    db 14, CELL_BODY + 4 * RIGHT + RIGHT, 2, 0
    db 1, CELL_BODY + 4 * RIGHT + DOWN, 0, 2
    db 10, CELL_BODY + 4 * DOWN + DOWN, 0, 2
    db 1, CELL_BODY + 4 * DOWN + LEFT, -2, 0
    db 14, CELL_BODY + 4 * LEFT + LEFT, -2, 0
    db 1, CELL_BODY + 4 * LEFT + UP, 0, -2
    db 6, CELL_BODY + 4 * UP + UP, 0, -2
    db 1, CELL_HEAD + UP, 0, -2
    db 3, THING_LIGHT, 0, -2
    db 0
