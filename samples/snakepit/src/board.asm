; The board: its squares, what is on them, and drawing it.

    include "src/include/common.asm"

    public find_neighbor, get_thing, has_thing, find_start, draw_things, redraw_cells, set_thing
    public draw_cell, draw_cell_at, find_pixel, set_scene, show_message

    extern shade_palette, add_a_to_hl, draw_map, clear_box, draw_string
    extern cell_maps

defc MESSAGE_POSITION = 1 << 8 | 1
defc MESSAGE_WIDTH = SCREEN_COLUMNS - 3 ; leaves room for the editor's brush

; Finds the next square in a direction.
; In:       B = the direction, C = a square
; Out:      C; the carry is set if that is off the board
; Clobbers: AF
find_neighbor:
    ld a, b
    cp RIGHT
    jr z, @right
    cp DOWN
    jr z, @down
    cp LEFT
    ld a, c
    jr z, @left
    sub BOARD_COLUMNS
    ld c, a
    ret
@down:
    ld a, c
    add a, BOARD_COLUMNS
    ld c, a
    cp BOARD_SIZE
    ccf
    ret
@left:
    dec c
    jr @test_column
@right:
    inc c
    ld a, c
@test_column:
    and BOARD_COLUMNS - 1           ; of whichever square is on the right
    cp 1
    ret

; Looks at a square.
; In:       C = the square
; Out:      A = what it holds, HL = its address in `board`
; Clobbers: F
get_thing:
    ld hl, board
    ld a, c
    call add_a_to_hl
    ld a, (hl)
    ret

; Searches the board.
; In:       A = a THING_
; Out:      the Z flag is set if there is one
; Clobbers: F, HL
has_thing:
    push bc
    ld hl, board
    ld bc, BOARD_SIZE
    cpir
    pop bc
    ret

; Finds where the snake starts: the first pop-up brick in the edge.
; Out:      C = the square, B = the way into the board; the carry is set if there is one
; Clobbers: AF, HL
find_start:
    ld c, 0
@next_square:
    call get_thing
    cp THING_POP_UP
    jr nz, @skip
    ld b, LEFT
@next_direction:
    push bc
    call find_neighbor
    pop bc
    jr c, @found
    dec b
    jp p, @next_direction
@skip:
    inc c
    ld a, c
    cp BOARD_SIZE
    jr nz, @next_square
    ret
@found:
    ld a, b
    xor 2
    ld b, a
    scf
    ret

; Chooses the walls and the colours, which change every ten levels.
; In:       A = a level
; Out:      wall_cell, colors
; Clobbers: AF, BC, DE, HL
set_scene:
    ld hl, scene_colors
    ld bc, SCENE_COLOR_COUNT
    ld e, CELL_WALL
@next_scene:
    sub LEVELS_PER_SCENE
    jr c, @found
    add hl, bc
    inc e
    jr @next_scene
@found:
    ld a, e
    ld (wall_cell), a
    ld de, colors + FIRST_SCENE_COLOR
    ldir
    jp shade_palette

; For each scene: the floor, and the walls' shadow, face and light, as %bbggrr.
scene_colors:
    db %010000, %000001, %000110, %011011 ; the cellar
    db %010100, %000101, %011010, %101111 ; the tomb
    db %010101, %000001, %000010, %000111 ; the volcano
    db %010000, %010001, %100001, %110110 ; the crystal mine
    db %000001, %010101, %101010, %111111 ; the temple
    assert $ - scene_colors == LEVEL_COUNT / LEVELS_PER_SCENE * SCENE_COLOR_COUNT

; Draws every square from `board`, with no snake, in the level's scene.
; In:       level
; Clobbers: AF, BC, DE, HL
draw_things:
    ld a, (level)
    call set_scene
    ld c, BOARD_SIZE - 1
@next:
    call get_thing
    call set_thing
    ld a, c
    dec c
    or a
    jr nz, @next
    ret

; Draws every square again as it was, after something has covered it.
; Clobbers: AF, C, DE, HL
redraw_cells:
    ld c, BOARD_SIZE - 1
@next:
    ld hl, cells
    ld a, c
    call add_a_to_hl
    ld a, (hl)
    call draw_cell
    ld a, c
    dec c
    or a
    jr nz, @next
    ret

; Puts a thing on a square, and draws it.
; In:       A = the THING_, C = the square
; Clobbers: AF, DE, HL
set_thing:
    ld e, a
    call get_thing
    ld (hl), e
    ld a, e
    cp THING_BRICK
    ld a, (wall_cell)
    jr z, draw_cell
    ld a, e
    cp THING_POP_UP
    jr nz, draw_cell
    ld a, (pop_ups_shown)
    or a
    ld a, THING_NONE
    jr z, draw_cell
    ld a, e                         ; and run on

; Draws a picture in a square.
; In:       A = a THING_ or a CELL_, C = the square
; Clobbers: AF, DE, HL
draw_cell:
    push af
    ld e, a
    ld hl, cells
    ld a, c
    call add_a_to_hl
    ld (hl), e
    call find_position
    pop af                          ; and run on

; Draws a picture anywhere on the screen.
; In:       A = a THING_ or a CELL_, DE = the position
; Clobbers: AF, D, HL
draw_cell_at:
    push bc
    ld l, a
    ld h, 0
    rept 3                          ; a cell's map is 8 bytes
        add hl, hl
    endr
    ld bc, cell_maps
    add hl, bc
    ld bc, 2 << 8 | 2
    call draw_map
    pop bc
    ret

; Finds a square on the screen.
; In:       C = the square
; Out:      DE = the position of its top left tile
; Clobbers: AF
find_position:
    ld a, c
    and BOARD_COLUMNS - 1
    add a, a
    ld e, a
    ld a, c
    and $f0
    rept 3
        rrca
    endr
    add a, BOARD_TOP
    ld d, a
    ret

; Finds a square for a sprite.
; In:       C = the square
; Out:      D = Y and E = X of its top left pixel
; Clobbers: AF
find_pixel:
    call find_position
    rept 3
        sla d
        sla e
    endr
    ret

; Replaces the line above the board.
; In:       HL = the characters
; Clobbers: AF, BC, DE, HL
show_message:
    ld de, MESSAGE_POSITION
    ld bc, 1 << 8 | MESSAGE_WIDTH
    call clear_box
    ld de, MESSAGE_POSITION
    jp draw_string
