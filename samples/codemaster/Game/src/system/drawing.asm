; Drawing the background. It all goes into `screen`, and frame.asm takes it from there.

; Finds a tile of `screen`, and notes that its row has changed.
; In:       X = column, Y = row
; Out:      target
; Clobbers: A
locate:
    lda #1
    sta row_changed,y
    txa
    ora row_address_low,y
    sta target
    lda row_address_high,y
    sta target+1
    rts

; Covers the screen with one tile, in the first palette.
; In:       A = the tile
; Clobbers: A, X, Y
fill_screen:
    ldx #0
@next_tile:
    sta screen,x
    sta screen+$100,x
    sta screen+$200,x
    sta screen+$300,x
    inx
    bne @next_tile

    lda #0
    ldx #ATTRIBUTE_BYTES - 1
@next_attribute:
    sta attributes,x
    dex
    bpl @next_attribute

    lda #1
    ldx #NAMETABLE_ROWS - 1
@next_row:
    sta row_changed,x
    dex
    bpl @next_row
    rts

; Draws a whole screen.
; In:       source = a map and its attributes, from `vblank tiles`
; Clobbers: A, X, Y
draw_picture:
    ldx #0
    stx draw_row
@next_row:
    ldy draw_row
    jsr locate
    ldy #0
@next_byte:
    lda (source),y
    sta (target),y
    iny
    cpy #SCREEN_COLUMNS
    bne @next_byte

    jsr advance_source
    inc draw_row
    lda draw_row
    cmp #NAMETABLE_ROWS
    bne @next_row
    rts

; Draws lines of text. Each is a column (or CENTERED), a row, the characters and a 0.
; END_OF_TEXT follows the last.
; In:       source = the lines
; Clobbers: A, X, Y
draw_text:
    ldy #0
    lda (source),y
    cmp #END_OF_TEXT
    beq @done
    tax
    iny
    lda (source),y
    sta draw_row
    iny
    jsr advance_source

    cpx #CENTERED
    bne @draw
    jsr find_centered_column
@draw:
    ldy draw_row
    jsr draw_string
    jsr advance_source
    jmp draw_text
@done:
    rts

; Draws characters, up to a 0.
; In:       source = the characters, X = column, Y = row
; Out:      Y = the bytes read, the 0 included
; Clobbers: A
draw_string:
    jsr locate
    ldy #0
@next:
    lda (source),y
    beq @done
    sec
    sbc #FIRST_CHARACTER
    sta (target),y
    iny
    bne @next
@done:
    iny
    rts

; Finds where a string must start to be in the middle of the screen.
; In:       source = characters that end in a 0
; Out:      X = column
; Clobbers: A, Y
find_centered_column:
    ldx #SCREEN_COLUMNS + 1
    ldy #$ff
@count:
    dex
    iny
    lda (source),y
    bne @count
    txa
    lsr
    tax
    rts

; Moves `source` on.
; In:       Y = by how many bytes
; Clobbers: A
advance_source:
    tya
    clc
    adc source
    sta source
    bcc @done
    inc source+1
@done:
    rts

; Blanks one row.
; In:       Y = row
; Clobbers: A, X, Y
clear_row:
    ldx #0
    jsr locate
    lda #TILE_BLANK
    ldy #SCREEN_COLUMNS - 1
@next:
    sta (target),y
    dey
    bpl @next
    rts

; Covers the screen with the wall, and draws an empty panel in the middle of it.
; In:       X = the panel's left column, Y = its top row
; Clobbers: A, X, Y
draw_page:
    stx draw_column
    sty draw_row
    lda #SCREEN_COLUMNS
    sec
    sbc draw_column
    sbc draw_column
    sta panel_width
    lda #SCREEN_ROWS - 1
    sbc draw_row
    sta panel_bottom
    lda #TILE_WALL
    jsr fill_screen

    lda #TILE_PANEL_TOP
    jsr draw_panel_row
@next_row:
    lda #TILE_PANEL_MIDDLE
    jsr draw_panel_row
    lda draw_row
    cmp panel_bottom
    bne @next_row
    lda #TILE_PANEL_BOTTOM          ; and run on, for the last row

; Draws one row of a panel.
; In:       A = the first of its three tiles, draw_column, draw_row, panel_width
; Out:      draw_row = the next row
; Clobbers: A, X, Y
draw_panel_row:
    pha
    ldx draw_column
    ldy draw_row
    jsr locate
    inc draw_row
    pla
    tax

    ldy #0
    sta (target),y                  ; the left end
    inx
    txa
    iny
@middle:
    sta (target),y
    iny
    cpy panel_width
    bne @middle
    inx
    txa
    dey
    sta (target),y                  ; the right end
    rts

; Draws a piece of 2 by 2 tiles in its own palette. Palettes go by squares of 2 by 2 tiles, so a
; piece in an odd column also colours the column on either side of it.
; In:       A = a symbol or a PIECE_, X = column, Y = row, which must be even
; Clobbers: A, X, Y
draw_piece:
    sta piece
    stx draw_column
    sty draw_row
    jsr locate
    lda #1
    sta row_changed+1,y

    ldx #3
@next_tile:
    txa
    clc
    adc #TILE_FIRST_PIECE
    sta scratch
    lda piece
    asl
    asl
    adc scratch
    ldy piece_tile_offsets,x
    sta (target),y
    dex
    bpl @next_tile

    jsr color_square
    inc draw_column                 ; and run on, for the piece's right half

; Gives a piece's palette to the square that holds a tile.
; In:       piece, draw_column, draw_row
; Clobbers: A, X, Y
color_square:
    ; An attribute byte covers 4 by 4 tiles: Y = row / 4 * 8 + column / 4.
    lda draw_row
    and #%00011100
    asl
    sta scratch
    lda draw_column
    lsr
    lsr
    ora scratch
    tay

    ldx piece
    lda piece_palettes,x
    tax
    lda palette_in_all_squares,x
    pha

    ; It has two bits for each of its four squares: X = which square.
    lda draw_row
    and #%00000010
    sta scratch
    lda draw_column
    lsr
    and #%00000001
    ora scratch
    tax

    pla
    eor attributes,y
    and square_masks,x
    eor attributes,y                ; the new bits under the mask, and the old ones elsewhere
    sta attributes,y

    ldx #SCREEN_ROWS
    cpy #ATTRIBUTE_BYTES / 2
    bcc @note_change
    inx
@note_change:
    lda #1
    sta row_changed,x
    rts

piece_tile_offsets:
    db 0, 1, SCREEN_COLUMNS, SCREEN_COLUMNS + 1

piece_palettes:
    db PALETTE_RED, PALETTE_GOLD, PALETTE_GOLD, PALETTE_GREEN ; heart, pyramid, star, clover
    db PALETTE_BLUE, PALETTE_BLUE, PALETTE_GREEN, PALETTE_RED ; gem, drop, moon, ring
    dsb DIGIT_COUNT, PALETTE_GOLD
    db PALETTE_GOLD, PALETTE_GOLD, PALETTE_BLUE ; asterisk, lock, socket

palette_in_all_squares:
    db %00000000, %01010101, %10101010, %11111111

square_masks:
    db %00000011, %00001100, %00110000, %11000000

; Where each row starts in `screen`.
row_address_low:
    row_address = screen
    rept NAMETABLE_ROWS
        dl row_address
        row_address = row_address + SCREEN_COLUMNS
    endr

row_address_high:
    row_address = screen
    rept NAMETABLE_ROWS
        dh row_address
        row_address = row_address + SCREEN_COLUMNS
    endr
