; The title screen, where the mode is chosen.

TITLE_POINTER_COLUMN = 10
TITLE_LIST_COLUMN    = 12
TITLE_LIST_ROW       = 21
TITLE_HINT_ROW       = 27
TITLE_EYE_X          = 120
TITLE_EYE_Y          = 113
ORBIT_X              = 120          ; the middle of the symbols' path
ORBIT_Y              = 102
ORBIT_STEPS          = 128

; Shows the title, and starts a game in the mode that is chosen. Never returns.
title_screen:
    jsr fade_out
    lda #CTRL_NMI | CTRL_SPRITE_TABLE_1
    sta ppu_control
    set_pointer source, title_picture
    jsr draw_picture
    set_pointer sprite_routine, draw_title_sprites
    lda #SONG_TITLE
    sta next_song
    jsr list_players
    jsr fade_in

@choose_players:
    jsr update_choice
    beq @choose_players
    lda choice
    beq @one_player
    lda #MODE_TWO_PLAYERS
    sta mode
    jmp new_game

@one_player:
    print mode_list
    lda #3
    jsr start_title_choice
@choose_mode:
    jsr update_choice
    bne @start
    jsr describe_mode
    lda pressed
    and #BUTTON_B
    beq @choose_mode
    jsr list_players
    jmp @choose_players
@start:
    lda choice
    sta mode
    jmp new_game

; Shows the choice between one player and two.
; Clobbers: A, X, Y
list_players:
    print player_list
    lda #2                          ; and run on

; Puts the pointer at the top of the title's list.
; In:       A = how many items
; Clobbers: A, X, Y
start_title_choice:
    ldx #TITLE_POINTER_COLUMN
    ldy #TITLE_LIST_ROW
    jmp start_choice

; Says what the mode under the pointer is.
; In:       choice
; Clobbers: A, X, Y
describe_mode:
    ldy #TITLE_HINT_ROW
    jsr clear_row
    ldx choice
    lda mode_hints_low,x
    sta source
    lda mode_hints_high,x
    sta source+1
    jmp draw_text

; The title's sprite routine.
; Clobbers: A, X, Y
draw_title_sprites:
    jsr add_pointer
    lda #TITLE_EYE_X
    sta sprite_x
    lda #TITLE_EYE_Y
    sta sprite_y
    lda #TILE_EYE_OPEN
    jsr add_eyes
    jsr add_glint

    ldx #SYMBOL_COUNT - 1
@next_symbol:
    jsr place_in_orbit
    jsr add_piece_sprites
    dex
    bpl @next_symbol
    rts

; Finds where a symbol is on its way round the Codemaster.
; In:       X = the symbol
; Out:      sprite_x, sprite_y
; Clobbers: A, Y
place_in_orbit:
    ; They are evenly spaced, and go round once as `clock` does.
    txa
    rept 5
        asl
    endr
    adc clock
    lsr
    tay
    lda sines,y
    clc
    adc #ORBIT_X
    sta sprite_x

    tya
    clc
    adc #ORBIT_STEPS * 3 / 4
    and #ORBIT_STEPS - 1
    tay
    lda sines,y
    cmp #$80
    ror                             ; halved, keeping its sign
    clc
    adc #ORBIT_Y
    sta sprite_y
    rts

; Adds a glint to the logo, at a new place every 32 frames.
; Clobbers: A, X, Y
add_glint:
    lda clock
    rept 5
        lsr
    endr
    tax
    lda glint_x,x
    sta sprite_x
    lda glint_y,x
    sta sprite_y
    lda #PALETTE_BLUE
    sta sprite_attributes
    lda clock
    lsr
    lsr
    and #7
    tax
    lda glint_frames,x
    clc
    adc #TILE_SPARKLE
    jmp add_sprite

glint_x:
    db 18, 150, 62, 216, 106, 40, 192, 128
glint_y:
    db 22, 22, 48, 22, 22, 22, 48, 48
glint_frames:
    db 0, 1, 2, 3, 3, 2, 1, 0

; 76 * sin(angle), in ORBIT_STEPS steps.
sines:
    db 0,   4,   7,  11,  15,  18,  22,  26,  29,  32,  36,  39,  42,  45,  48,  51
    db 54,  56,  59,  61,  63,  65,  67,  69,  70,  72,  73,  74,  75,  75,  76,  76
    db 76,  76,  76,  75,  75,  74,  73,  72,  70,  69,  67,  65,  63,  61,  59,  56
    db 54,  51,  48,  45,  42,  39,  36,  32,  29,  26,  22,  18,  15,  11,   7,   4
    db 0,  -4,  -7, -11, -15, -18, -22, -26, -29, -32, -36, -39, -42, -45, -48, -51
    db -54, -56, -59, -61, -63, -65, -67, -69, -70, -72, -73, -74, -75, -75, -76, -76
    db -76, -76, -76, -75, -75, -74, -73, -72, -70, -69, -67, -65, -63, -61, -59, -56
    db -54, -51, -48, -45, -42, -39, -36, -32, -29, -26, -22, -18, -15, -11,  -7,  -4

; The spaces rub out the other list.
player_list:
    db TITLE_LIST_COLUMN, TITLE_LIST_ROW, "1 PLAYER ", 0
    db TITLE_LIST_COLUMN, TITLE_LIST_ROW + 2, "2 PLAYERS", 0
    db TITLE_LIST_COLUMN, TITLE_LIST_ROW + 4, "         ", 0
    db CENTERED, TITLE_HINT_ROW, "      PRESS START!      ", 0
    db END_OF_TEXT

mode_list:
    db TITLE_LIST_COLUMN, TITLE_LIST_ROW, "NORMAL   ", 0
    db TITLE_LIST_COLUMN, TITLE_LIST_ROW + 2, "HARD     ", 0
    db TITLE_LIST_COLUMN, TITLE_LIST_ROW + 4, "CLASSIC  ", 0
    db END_OF_TEXT

mode_hints_low:
    dl normal_hint, hard_hint, classic_hint
mode_hints_high:
    dh normal_hint, hard_hint, classic_hint
normal_hint:
    db CENTERED, TITLE_HINT_ROW, "NO SYMBOL COMES TWICE", 0, END_OF_TEXT
hard_hint:
    db CENTERED, TITLE_HINT_ROW, "SYMBOLS MAY REPEAT", 0, END_OF_TEXT
classic_hint:
    db CENTERED, TITLE_HINT_ROW, "THE DIGITS 0 TO 5", 0, END_OF_TEXT

title_picture:
    incbin "src/CHR/title.map"
    incbin "src/CHR/title.attributes"
