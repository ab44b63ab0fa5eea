; The colours, and fading between screens.

; A colour's high digit is its brightness, so taking $10 from it gives the next shade down.
SHADE            = $10
FULL_DARKNESS    = 4 * SHADE
FRAMES_PER_SHADE = 2

colors:
    db BLACK, $12, $2c, $30         ; PALETTE_BLUE:  blue, cyan, white
    db BLACK, $17, $27, $38         ; PALETTE_GOLD:  brown, gold, yellow
    db BLACK, $16, $25, $30         ; PALETTE_RED:   red, pink, white
    db BLACK, $14, $2a, $30         ; PALETTE_GREEN: violet, green, white

; Works out this frame's colours.
; In:       darkness
; Out:      palette
; Clobbers: A, X
shade_palette:
    ldx #PALETTE_SIZE - 1
@next:
    lda colors,x
    sec
    sbc darkness
    bcs @store
    lda #BLACK
@store:
    sta palette,x
    dex
    bpl @next
    rts

; Darkens the picture to black, and leaves `screen` clear for the next one.
; Clobbers: A, X, Y
fade_out:
    lda darkness
    cmp #FULL_DARKNESS
    beq @dark
    clc
    adc #SHADE
    sta darkness
    lda #FRAMES_PER_SHADE
    jsr wait_frames
    jmp fade_out
@dark:
    set_pointer sprite_routine, no_sprites
    lda #CTRL_NMI | CTRL_BACKGROUND_TABLE_1 | CTRL_SPRITE_TABLE_1
    sta ppu_control
    lda #TILE_BLANK
    jmp fill_screen

; Waits in the dark until the PPU has all of `screen`, then brightens it.
; Clobbers: A, X, Y
fade_in:
    jsr next_frame
    lda send_count
    cmp #ROWS_PER_FRAME
    beq fade_in

    lda #MASK_SHOW_ALL
    sta ppu_mask
@brighten:
    lda #FRAMES_PER_SHADE
    jsr wait_frames
    lda darkness
    sec
    sbc #SHADE
    sta darkness
    bne @brighten
    rts
