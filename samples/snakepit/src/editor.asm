; The level editor.

    include "src/include/common.asm"

    public editor_screen, check_level

    extern next_frame, fade_out, fade_in, look_up_word, draw_text, draw_number, add_sprite
    extern find_neighbor, get_thing, has_thing, find_start, draw_things, set_thing, draw_cell_at
    extern find_pixel, show_message
    extern draw_box, start_choice, update_choice, adjust_number, count_up, click
    extern back_to_title
    extern load_level, save_level, default_controls

defc BRUSH_COUNT = THING_RISEN      ; the six things, and nothing, which erases
defc MIDDLE_SQUARE = $57
defc MENU_ROW = 7
defc MENU_COLUMN = 13

defgroup { ITEM_CONTINUE, ITEM_LEVEL, ITEM_LOAD, ITEM_SAVE, ITEM_CLEAR, ITEM_EXIT, ITEM_COUNT }

; Opens the editor on the level that the title has chosen. Never returns.
editor_screen:
    call fade_out
    ld a, (first_level)
    ld (level), a
    ld a, 1
    ld (pop_ups_shown), a
    ld a, MIDDLE_SQUARE
    ld (cursor), a
    ld a, THING_BRICK
    ld (brush), a
    xor a
    ld (is_unsaved), a
    call load_level
    call draw_things
    ld hl, editor_text
    call draw_text
    call draw_brush
    call fade_in                    ; and run on

; Moves the cursor and paints, until Pause opens the menu. Never returns.
edit_level:
    ld hl, add_cursor
    ld (sprite_routine), hl
@next_frame:
    call next_frame
    call move_cursor
    ld a, (pressed)
    bit BUTTON_1, a
    call nz, paint
    ld a, (pressed)
    bit BUTTON_2, a
    call nz, next_brush
    ld a, (pressed)
    bit BUTTON_PAUSE, a
    jr z, @next_frame               ; or else run on

; Offers Load, Save and Clear, for any level. Never returns.
editor_menu:
    ld de, 4 << 8 | 8
    ld bc, 18 << 8 | 16
    call draw_box
    ld hl, menu_text
    call draw_text
    ld a, ITEM_COUNT
    ld de, MENU_ROW << 8 | MENU_COLUMN - 2
    call start_choice
@next_frame:
    ld a, (level)
    inc a
    ld de, 256 * (MENU_ROW + 2 * ITEM_LEVEL) + MENU_COLUMN + 6
    call draw_number
    call update_choice
    jr nz, @chosen
    ld hl, level
    ld b, LEVEL_COUNT
    call adjust_number
    ld a, (pressed)
    bit BUTTON_PAUSE, a
    jr z, @next_frame
    jr @close

@chosen:
    ld a, (choice)
    cp ITEM_LEVEL
    jr z, @next_frame
    cp ITEM_EXIT
    jr z, @exit
    call run_command
@close:
    call draw_things
    call draw_brush_picture
    jr edit_level
@exit:
    ld hl, is_unsaved
    ld a, (hl)
    or a
    jr z, @leave
    ld (hl), 0                      ; one warning is enough
    ld hl, unsaved_message
    call refuse
    jr @next_frame
@leave:
    ld a, (level)                   ; so that Play tries it out
    ld (first_level), a
    jp back_to_title

; Loads, saves or clears, and says what came of it.
; In:       A = an ITEM_
; Clobbers: AF, BC, DE, HL
run_command:
    cp ITEM_LOAD
    jr z, @load
    cp ITEM_SAVE
    jr z, @save
    cp ITEM_CLEAR
    ret nz

    ld hl, board
    ld de, board + 1
    ld bc, BOARD_SIZE - 1
    ld (hl), THING_NONE
    ldir
    ld hl, cleared_message
    jp show_message
@load:
    call load_level
    ld hl, loaded_message
    jr @done
@save:
    call check_level
    jr nc, refuse
    call save_level
    ld hl, saved_message
@done:
    xor a
    ld (is_unsaved), a
    jp show_message

; Says why a command was not carried out.
; In:       HL = the reason
; Clobbers: AF, BC, DE, HL
refuse:
    ld a, EFFECT_REFUSE
    ld (next_effect), a
    jp show_message

; Tells whether the board is fit to be a level.
; Out:      the carry is set if it is; or else HL = the reason
; Clobbers: AF, BC
check_level:
    call find_start
    ld hl, no_start_message
    ret nc
    ld a, THING_DROP
    call has_thing
    scf
    ret nz
    ld a, THING_LIGHT
    call has_thing
    scf
    ret z
    ld hl, no_pellet_message
    or a
    ret

; Moves the cursor as the pad says, as far as the edge.
; Clobbers: AF, BC, HL
move_cursor:
    ld hl, default_controls + DIRECTION_COUNT - 1
    ld b, DIRECTION_COUNT - 1
@next_direction:
    ld a, (repeated)
    and (hl)
    jr z, @skip
    ld a, (cursor)
    ld c, a
    call find_neighbor
    jr c, @skip
    ld a, c
    ld (cursor), a
@skip:
    dec hl
    dec b
    jp p, @next_direction
    ret

; Paints the square under the cursor. Painting a thing on itself erases it.
; Clobbers: AF, C, DE, HL
paint:
    call click
    ld a, 1
    ld (is_unsaved), a
    ld a, (cursor)
    ld c, a
    call get_thing
    ld a, (brush)
    cp (hl)
    jp nz, set_thing
    ld a, THING_NONE
    jp set_thing

; Takes up the next brush.
; Clobbers: AF, BC, DE, HL
next_brush:
    ld hl, brush
    ld b, BRUSH_COUNT
    call count_up                   ; and run on

; Shows the brush and its name.
; Clobbers: AF, BC, DE, HL
draw_brush:
    ld hl, brush_names
    ld a, (brush)
    call look_up_word
    call show_message               ; and run on

; Shows the brush, as it looks in this scene.
; Clobbers: AF, DE, HL
draw_brush_picture:
    ld a, (brush)
    cp THING_BRICK
    jr nz, @draw
    ld a, (wall_cell)
@draw:
    ld de, SCREEN_COLUMNS - 2
    jp draw_cell_at

; The editor's sprite routine: four blinking corners.
; Clobbers: AF, BC, DE
add_cursor:
    ld a, (clock)
    and %00011100
    ret z
    ld a, (cursor)
    ld c, a
    call find_pixel
    ld b, TILE_CORNERS
    call @add_half
    ld a, d
    add a, 8
    ld d, a
@add_half:
    push de
    ld a, b
    call add_sprite
    inc b
    ld a, e
    add a, 8
    ld e, a
    ld a, b
    call add_sprite
    inc b
    pop de
    ret

editor_text:
    db 0 + HIGHLIGHT, 1, "1:PAINT  2:BRUSH  PAUSE:MENU", 0
    db END_OF_TEXT

menu_text:
    db MENU_ROW + 2 * ITEM_CONTINUE, MENU_COLUMN, "CONTINUE", 0
    db MENU_ROW + 2 * ITEM_LEVEL, MENU_COLUMN, "LEVEL", 0
    db MENU_ROW + 2 * ITEM_LOAD, MENU_COLUMN, "LOAD", 0
    db MENU_ROW + 2 * ITEM_SAVE, MENU_COLUMN, "SAVE", 0
    db MENU_ROW + 2 * ITEM_CLEAR, MENU_COLUMN, "CLEAR", 0
    db MENU_ROW + 2 * ITEM_EXIT, MENU_COLUMN, "EXIT", 0
    db END_OF_TEXT

; For each THING_.
brush_names:
    dw @none, @pop_up, @light, @dark, @pink, @brick, @drop
@none:
    db "ERASER", 0
@pop_up:
    db "POP-UP BRICK", 0
@light:
    db "LIGHT PELLET", 0
@dark:
    db "DARK PELLET", 0
@pink:
    db "PINK BRICK", 0
@brick:
    db "BRICK", 0
@drop:
    db "DROP BRICK", 0

loaded_message:
    db "LOADED.", 0
saved_message:
    db "SAVED.", 0
cleared_message:
    db "CLEARED.", 0
no_start_message:
    db "NOT SAVED: NO POP-UP IN EDGE", 0
no_pellet_message:
    db "NOT SAVED: DROPS NEED PELLETS", 0
unsaved_message:
    db "NOT SAVED! EXIT ANYWAY?", 0
