; Sprites. They are drawn afresh for each frame, by whichever routine sprite_routine points to.

BLINK_FRAMES = 8                    ; how long the Codemaster shuts his eyes for
EYE_SPACING  = 8

; Fills `oam` for this frame.
; Clobbers: A, X, Y
draw_sprites:
    ldx #0
    stx oam_used
    lda #OFF_SCREEN
@hide:
    sta oam+OAM_Y,x
    rept OAM_ENTRY_SIZE
        inx
    endr
    bne @hide
    jmp (sprite_routine)

; The sprite routine of a screen that has none.
no_sprites:
    rts

; Adds one sprite to this frame. There is room for 64.
; In:       A = tile, sprite_x, sprite_y, sprite_attributes
; Clobbers: A, Y
add_sprite:
    ldy oam_used
    sta oam+OAM_TILE,y
    lda sprite_x
    sta oam+OAM_X,y
    lda sprite_attributes
    sta oam+OAM_ATTRIBUTES,y
    lda sprite_y
    sec
    sbc #1                          ; the PPU draws a sprite one line lower than it is told to
    sta oam+OAM_Y,y
    tya
    clc
    adc #OAM_ENTRY_SIZE
    sta oam_used
    rts

; Moves the place for the next sprite to the right.
; In:       A = pixels; to go left, a negative number
; Clobbers: A
move_right:
    clc
    adc sprite_x
    sta sprite_x
    rts

; Moves the place for the next sprite down.
; In:       A = pixels
; Clobbers: A
move_down:
    clc
    adc sprite_y
    sta sprite_y
    rts

; Adds a piece, as four sprites.
; In:       X = a symbol or a PIECE_, sprite_x, sprite_y
; Clobbers: A, Y, sprite_x, sprite_y
add_piece_sprites:
    lda piece_palettes,x
    sta sprite_attributes
    txa
    asl
    asl
    adc #TILE_FIRST_PIECE
    sta sprite_tile
    jsr @add_half
    lda #8
    jsr move_down
@add_half:
    lda sprite_tile
    jsr add_sprite
    inc sprite_tile
    lda #8
    jsr move_right
    lda sprite_tile
    jsr add_sprite
    inc sprite_tile
    lda #-8
    jmp move_right

; Adds the Codemaster's eyes, which blink now and then while they are open.
; In:       A = a TILE_EYE_, sprite_x and sprite_y = the left eye
; Clobbers: A, Y, sprite_x
add_eyes:
    cmp #TILE_EYE_OPEN
    bne @add
    ldy clock
    cpy #256 - BLINK_FRAMES
    bcc @add
    lda #TILE_EYE_SHUT
@add:
    pha
    ldy #PALETTE_GOLD
    sty sprite_attributes
    jsr add_sprite
    lda #EYE_SPACING
    jsr move_right
    lda #PALETTE_GOLD | FLIP_X
    sta sprite_attributes
    pla
    jmp add_sprite
