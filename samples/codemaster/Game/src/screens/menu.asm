; The menu that Select opens during a game, and its two pages.

MENU_LIST_COLUMN = 12
MENU_LIST_ROW    = 12
MENU_ITEM_COUNT  = 5
RULES_LIGHT_X    = 32
RULES_LIGHT_Y    = 16 * 8
ABOUT_SYMBOL_ROW = 10

; Shows the menu and does what is chosen. B goes back to the game. Never returns.
menu_screen:
    lda #EFFECT_CHOOSE
    sta next_effect
    lda #MENU_ITEM_COUNT
    ldx #MENU_LIST_COLUMN - 2
    ldy #MENU_LIST_ROW
    jsr start_choice                ; and run on

; The same, with the pointer where it was. Never returns.
back_to_menu:
    jsr fade_out
    ldx #8
    ldy #7
    jsr draw_page
    print menu_text
    set_pointer sprite_routine, add_pointer
    jsr fade_in
@next_frame:
    jsr update_choice
    bne @chosen
    lda pressed
    and #BUTTON_B
    beq @next_frame
    jmp resume_game

@chosen:
    ldx choice
    lda menu_actions_low,x
    sta source
    lda menu_actions_high,x
    sta source+1
    jmp (source)

; Shows the rules of the mode being played. Never returns.
rules_screen:
    jsr fade_out
    ldx #2
    ldy #2
    jsr draw_page
    set_pointer sprite_routine, draw_rules_sprites
    print rules_text
    ldx mode
    lda mode_rules_low,x
    sta source
    lda mode_rules_high,x
    sta source+1
    jsr draw_text
    jmp show_page

; Shows the version and the authors. Never returns.
about_screen:
    jsr fade_out
    ldx #2
    ldy #4
    jsr draw_page
    print about_text
    lda #SYMBOL_COUNT - 1
    sta step
@next_symbol:
    ldy step
    ldx about_symbol_columns,y
    tya
    ldy #ABOUT_SYMBOL_ROW
    jsr draw_piece
    dec step
    bpl @next_symbol                ; and then run on

; Shows the page that has been drawn, until a button is pressed. Never returns.
show_page:
    jsr fade_in
@next_frame:
    jsr next_frame
    lda pressed
    and #BUTTON_A | BUTTON_B | BUTTON_SELECT | BUTTON_START
    beq @next_frame
    lda #EFFECT_MOVE
    sta next_effect
    jmp back_to_menu

; The rules' sprite routine: a light at the start of each line that explains one.
; Clobbers: A, X, Y
draw_rules_sprites:
    lda #RULES_LIGHT_X
    sta sprite_x
    lda #RULES_LIGHT_Y
    sta sprite_y
    lda #16
    jmp add_each_light

menu_actions_low:
    dl resume_game, new_game, rules_screen, about_screen, title_screen
menu_actions_high:
    dh resume_game, new_game, rules_screen, about_screen, title_screen

menu_text:
    db CENTERED, 9, "- MENU -", 0
    db MENU_LIST_COLUMN, MENU_LIST_ROW, "CONTINUE", 0
    db MENU_LIST_COLUMN, MENU_LIST_ROW + 2, "NEW GAME", 0
    db MENU_LIST_COLUMN, MENU_LIST_ROW + 4, "RULES", 0
    db MENU_LIST_COLUMN, MENU_LIST_ROW + 6, "ABOUT", 0
    db MENU_LIST_COLUMN, MENU_LIST_ROW + 8, "EXIT", 0
    db END_OF_TEXT

rules_text:
    db CENTERED, 4, "- RULES -", 0
    db 4, 7, "CRACK THE CODE WITHIN", 0
    db 4, 9, "TEN GUESSES. IT IS FOUR", 0
    db 6, 16, "ONE IS IN ITS PLACE", 0
    db 6, 18, "ONE BELONGS ELSEWHERE", 0
    db 4, 23, "A CLUE NEVER TELLS YOU", 0
    db 4, 25, "WHICH ONE IT MEANS.", 0
    db END_OF_TEXT

mode_rules_low:
    dl normal_rules, hard_rules, classic_rules, hard_rules
mode_rules_high:
    dh normal_rules, hard_rules, classic_rules, hard_rules
normal_rules:
    db 4, 11, "SYMBOLS OUT OF EIGHT,", 0
    db 4, 13, "ALL DIFFERENT.", 0
    db 6, 20, "ONE IS NOT IN THE CODE", 0
    db END_OF_TEXT
hard_rules:
    db 4, 11, "SYMBOLS OUT OF EIGHT,", 0
    db 4, 13, "AND THEY MAY REPEAT.", 0
    db 6, 20, "ONE IS NOT IN THE CODE", 0
    db END_OF_TEXT
classic_rules:
    db 4, 11, "DIGITS FROM 0 TO 5,", 0
    db 4, 13, "AND THEY MAY REPEAT.", 0
    db END_OF_TEXT

about_symbol_columns:
    db 4, 7, 10, 13, 17, 20, 23, 26

about_text:
    db CENTERED, 7, "CODEMASTER", 0
    db CENTERED, 14, "VERSION 1.0", 0
    db CENTERED, 17, "CODE, ART AND MUSIC BY", 0
    db CENTERED, 19, "THE VBLANK PROJECT", 0
    db CENTERED, 22, "MIT LICENCE", 0
    db END_OF_TEXT
