; The board's sprites: the lights, the cursor, the Codemaster's eyes and a winner's confetti.
; No line has more than eight without the confetti, so none of the rest ever flickers.

FIRST_LIGHT_X  = 132
FIRST_LIGHT_Y  = FIRST_GUESS_ROW * 8 + 4
LIGHT_SPACING  = 9
LEGEND_X       = SIDE_COLUMN * 8 + 4
LEGEND_Y       = LEGEND_ROW * 8 + 4
LEGEND_SPACING = 24
BOARD_EYE_X    = 204
BOARD_EYE_Y    = 65
CONFETTI_COUNT = 16

; The board's sprite routine.
; Clobbers: A, X, Y
draw_board_sprites:
    jsr add_lights
    jsr add_legend
    lda #BOARD_EYE_X
    sta sprite_x
    lda #BOARD_EYE_Y
    sta sprite_y
    ldx outcome
    lda eyes_for_outcome,x
    jsr add_eyes

    cpx #OUTCOME_OPEN
    beq add_cursor
    cpx #OUTCOME_WON
    beq add_confetti
    rts

; Adds four corners around the place being set. They breathe in and out by a pixel.
; Clobbers: A, X, Y
add_cursor:
    ldx #3
@next_corner:
    ldy place
    lda place_columns,y
    asl
    asl
    asl
    sta sprite_x
    lda turn
    asl
    asl
    asl
    asl
    adc #FIRST_GUESS_ROW * 8
    sta sprite_y

    txa
    tay
    lda clock
    and #%00010000
    beq @move
    txa
    ora #4                          ; the wider set of offsets
    tay
@move:
    lda corner_x,y
    jsr move_right
    lda corner_y,y
    jsr move_down
    lda corner_attributes,x
    sta sprite_attributes
    lda #TILE_CURSOR
    jsr add_sprite
    dex
    bpl @next_corner
    rts

; Adds sparkles that fall down the screen.
; Clobbers: A, X, Y
add_confetti:
    ldx #CONFETTI_COUNT - 1
@next:
    lda confetti_x,x
    sta sprite_x
    txa
    asl
    asl
    asl
    asl
    adc clock
    sta sprite_y
    txa
    and #3
    sta sprite_attributes           ; the four palettes in turn
    lda sprite_y
    lsr
    lsr
    lsr
    and #3
    clc
    adc #TILE_SPARKLE
    jsr add_sprite
    dex
    bpl @next
    rts

; Adds the lights of every clue so far.
; Clobbers: A, X, Y
add_lights:
    lda #FIRST_LIGHT_Y
    sta sprite_y
    ldx #0
@next_row:
    lda #FIRST_LIGHT_X
    sta sprite_x
@next_light:
    lda lights,x
    jsr add_light
    lda #LIGHT_SPACING
    jsr move_right
    inx
    txa
    and #CODE_LENGTH - 1
    bne @next_light
    lda #16
    jsr move_down
    cpx #MAX_GUESSES * CODE_LENGTH
    bne @next_row
    rts

; Adds one light of each kind, beside the words that explain it.
; Clobbers: A, X, Y
add_legend:
    lda #LEGEND_X
    sta sprite_x
    lda #LEGEND_Y
    sta sprite_y
    lda #LEGEND_SPACING             ; and run on

; Adds one light of each kind, each below the last.
; In:       A = pixels from one to the next, sprite_x, sprite_y
; Clobbers: A, X, Y
add_each_light:
    sta light_spacing
    ldx #LIGHT_EXACT
@next:
    txa
    jsr add_light
    lda light_spacing
    jsr move_down
    inx
    cpx #LIGHT_MISS + 1
    bne @next
    rts

; Adds a light, or in Classic its letter.
; In:       A = a LIGHT_, sprite_x, sprite_y
; Clobbers: A, Y
add_light:
    tay
    lda light_palettes,y
    sta sprite_attributes
    lda mode
    cmp #MODE_CLASSIC
    beq @letter
    lda light_tiles,y
    bne @add
    rts
@letter:
    lda letter_tiles,y
    bne @add
    rts
@add:
    jmp add_sprite

; For each LIGHT_.
light_tiles:
    db TILE_BLANK, TILE_LIGHT_EXACT, TILE_LIGHT_MISPLACED, TILE_LIGHT_MISS
letter_tiles:
    db TILE_BLANK, TILE_LETTER_P, TILE_LETTER_X, TILE_BLANK
light_palettes:
    db PALETTE_BLUE, PALETTE_GREEN, PALETTE_GOLD, PALETTE_RED

eyes_for_outcome:
    db TILE_EYE_OPEN, TILE_EYE_DAZED, TILE_EYE_LAUGHING

; From a piece's top left to each corner of the cursor: four close in, and four further out.
corner_x:
    db -2, 10, -2, 10, -3, 11, -3, 11
corner_y:
    db -1, -1, 9, 9, -2, -2, 10, 10
corner_attributes:
    db PALETTE_GOLD, PALETTE_GOLD | FLIP_X, PALETTE_GOLD | FLIP_Y, PALETTE_GOLD | FLIP_X | FLIP_Y

confetti_x:
    db 24, 152, 88, 216, 56, 184, 120, 12, 232, 72, 168, 40, 200, 104, 140, 226
