; The title screen, with the main menu.

    include "src/include/common.asm"

    public title_screen, back_to_title

    extern fade_out, fade_in, locate, draw_map, draw_text, draw_string, draw_number
    extern put_character
    extern set_scene
    extern new_game
    extern start_choice, update_choice, adjust_number
    extern controls_screen
    extern scores_screen
    extern editor_screen
    extern save_settings
    extern title_map

defc MENU_ROW = 8
defc MENU_COLUMN = 11
defc VALUE_COLUMN = 19

defgroup {
    ITEM_PLAY, ITEM_LEVEL, ITEM_SPEED, ITEM_CONTROLS
    ITEM_EDIT, ITEM_DRUMS, ITEM_SOUND, ITEM_SCORES, ITEM_COUNT
}

; Starts the tune and shows the title. Never returns.
title_screen:
    ld a, SONG_TITLE
    ld (next_song), a               ; and run on

; Shows the title, and goes to the screen that is chosen. Never returns.
back_to_title:
    call fade_out
    xor a
    call set_scene
    ld hl, title_map
    ld de, 0
    ld bc, SCREEN_ROWS << 8 | SCREEN_COLUMNS
    call draw_map
    ld hl, menu_text
    call draw_text
    call draw_values
    ld a, ITEM_COUNT
    ld de, MENU_ROW << 8 | MENU_COLUMN - 2
    call start_choice
    call fade_in

@next_frame:
    call update_choice
    jr z, @adjust
    ld a, (choice)
    cp ITEM_PLAY
    jp z, new_game
    cp ITEM_CONTROLS
    jp z, controls_screen
    cp ITEM_EDIT
    jp z, editor_screen
    cp ITEM_SCORES
    jp z, scores_screen
    ld a, 1 << BUTTON_RIGHT         ; on a value, a button does what Right does
    ld (repeated), a
@adjust:
    ld a, (repeated)
    and 1 << BUTTON_LEFT | 1 << BUTTON_RIGHT
    jr z, @next_frame
    call adjust_value
    call save_settings
    call draw_values
    jr @next_frame

; Lets Left and Right change the value under the pointer, if it is at one.
; Clobbers: AF, B, HL
adjust_value:
    ld a, (choice)
    ld hl, first_level
    ld b, LEVEL_COUNT
    cp ITEM_LEVEL
    jp z, adjust_number
    ld hl, drums_on
    ld b, 2
    cp ITEM_DRUMS
    jp z, adjust_number
    ld hl, sound_on
    cp ITEM_SOUND
    jp z, adjust_number
    cp ITEM_SPEED
    ret nz

    ld hl, speed
    ld b, MAX_SPEED
    dec (hl)                        ; it counts from 1
    call adjust_number
    inc (hl)
    ret

; Draws the menu's four values.
; Clobbers: AF, DE, HL
draw_values:
    ld a, (first_level)
    inc a
    ld de, 256 * (MENU_ROW + 2 * ITEM_LEVEL) + VALUE_COLUMN + 1
    call draw_number
    ld de, 256 * (MENU_ROW + 2 * ITEM_SPEED) + VALUE_COLUMN + 2
    call locate
    ld a, (speed)
    add a, '0'
    call put_character

    ld a, (drums_on)
    ld de, 256 * (MENU_ROW + 2 * ITEM_DRUMS) + VALUE_COLUMN
    call @draw_switch
    ld a, (sound_on)
    ld de, 256 * (MENU_ROW + 2 * ITEM_SOUND) + VALUE_COLUMN
@draw_switch:
    ld hl, on_text
    or a
    jp nz, draw_string
    ld hl, off_text
    jp draw_string

menu_text:
    db MENU_ROW + 2 * ITEM_PLAY, MENU_COLUMN, "PLAY", 0
    db MENU_ROW + 2 * ITEM_LEVEL, MENU_COLUMN, "LEVEL", 0
    db MENU_ROW + 2 * ITEM_SPEED, MENU_COLUMN, "SPEED", 0
    db MENU_ROW + 2 * ITEM_CONTROLS, MENU_COLUMN, "CONTROLS", 0
    db MENU_ROW + 2 * ITEM_EDIT, MENU_COLUMN, "EDIT", 0
    db MENU_ROW + 2 * ITEM_DRUMS, MENU_COLUMN, "DRUMS", 0
    db MENU_ROW + 2 * ITEM_SOUND, MENU_COLUMN, "SOUND", 0
    db MENU_ROW + 2 * ITEM_SCORES, MENU_COLUMN, "HIGH SCORES", 0
    db END_OF_TEXT

on_text:
    db " ON", 0
off_text:
    db "OFF", 0
