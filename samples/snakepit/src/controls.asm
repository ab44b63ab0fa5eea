; The screen that gives each direction a button. Menus and the editor keep the usual ones.

    include "src/include/common.asm"

    public controls_screen

    extern next_frame, wait_frames, fade_in, locate, add_a_to_hl, draw_text, put_character
    extern no_sprites
    extern start_choice, start_page
    extern back_to_title
    extern save_settings

defc LIST_ROW = 10
defc DONE_FRAMES = 45

; Asks for a button for each direction in turn, and saves them. Pause leaves them as they were.
; Never returns.
controls_screen:
    call start_page
    ld hl, controls_text
    call draw_text
    ld a, DIRECTION_COUNT
    ld de, LIST_ROW << 8 | 8
    call start_choice
    call fade_in
    ld c, 0                         ; the buttons given out so far

@next_frame:
    call next_frame
    ld a, (pressed)
    bit BUTTON_PAUSE, a
    jp nz, back_to_title
    ld b, a
    neg
    and b                           ; of several buttons, only the lowest
    jr z, @next_frame
    ld b, a
    and c
    ld a, EFFECT_REFUSE
    ld (next_effect), a
    jr nz, @next_frame

    call assign_button
    ld a, c
    or b
    ld c, a
    ld hl, choice
    inc (hl)
    ld a, (hl)
    cp DIRECTION_COUNT
    jr nz, @next_frame

    ld hl, new_controls
    ld de, controls
    ld bc, DIRECTION_COUNT
    ldir
    call save_settings
    ld hl, no_sprites
    ld (sprite_routine), hl
    ld a, DONE_FRAMES
    call wait_frames
    jp back_to_title

; Gives a button to the direction under the pointer, and shows it.
; In:       B = the button, as a mask; choice
; Clobbers: AF, DE, HL
assign_button:
    ld a, EFFECT_CHOOSE
    ld (next_effect), a
    ld hl, new_controls
    ld a, (choice)
    call add_a_to_hl
    ld (hl), b

    ld a, (choice)
    add a, a
    add a, LIST_ROW
    ld d, a
    ld e, 21
    call locate
    ld hl, button_names - 1
    ld a, b
@find_bit:
    inc hl
    rrca
    jr nc, @find_bit
    ld a, (hl)
    jp put_character

; For each BUTTON_.
button_names:
    db "^_<>12"

controls_text:
    db 4 + HIGHLIGHT, 12, "CONTROLS", 0
    db 7, 5, "PRESS A BUTTON TO TURN", 0
    db LIST_ROW + 2 * UP, 10, "UP", 0
    db LIST_ROW + 2 * RIGHT, 10, "RIGHT", 0
    db LIST_ROW + 2 * DOWN, 10, "DOWN", 0
    db LIST_ROW + 2 * LEFT, 10, "LEFT", 0
    db 19 + HIGHLIGHT, 8, "PAUSE TO GO BACK", 0
    db END_OF_TEXT
