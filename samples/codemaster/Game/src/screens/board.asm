; The board's background. What never changes is in board.png, and the rest is drawn over it.

CODE_ROW        = 2
FIRST_GUESS_ROW = 6
SIDE_COLUMN     = 23                ; inside the panels on the right
MODE_ROW        = 2
REMARK_ROW      = 13
LEGEND_ROW      = 18
STATUS_ROW      = 27

; In the order of `remarks`.
REMARK_START    = 0
REMARK_UNFINISHED  = 1
REMARK_LAST_CHANCE = 2
REMARK_WON      = 3
REMARK_LOST     = 4
REMARK_MATCHES  = 5                 ; five of them, for 0 to 4 symbols found

place_columns:
    db 4, 7, 10, 13

; Draws the game as it stands.
; Clobbers: A, X, Y
draw_board:
    set_pointer sprite_routine, draw_board_sprites
    set_pointer source, board_picture
    jsr draw_picture
    print legend_text
    jsr draw_mode_name
    jsr draw_status
    lda remark
    jsr say

    lda #CODE_LENGTH - 1
    sta step
@next_code_place:
    ldx step
    jsr draw_code_place
    dec step
    bpl @next_code_place

    lda #MAX_GUESSES * CODE_LENGTH - 1
    sta step
@next_slot:
    ldx step
    jsr draw_slot
    dec step
    bpl @next_slot
    rts

; Draws one place of the code, which is covered until the game is over.
; In:       X = the place
; Clobbers: A, X, Y
draw_code_place:
    lda code,x
    jsr find_piece
    ldy outcome
    bne @draw
    lda #PIECE_LOCK
    ldy mode
    cpy #MODE_CLASSIC
    bne @draw
    lda #PIECE_ASTERISK
@draw:
    ldy #CODE_ROW
    bne draw_in_place

; Draws one place of one guess.
; In:       X = the slot in `guesses`
; Clobbers: A, X, Y
draw_slot:
    lda guesses,x
    jsr find_piece
    pha
    txa
    lsr
    and #%11111110                  ; two rows for every four slots
    clc
    adc #FIRST_GUESS_ROW
    tay
    txa
    and #CODE_LENGTH - 1
    tax
    pla                             ; and run on

; Draws a piece in the column of one of the four places.
; In:       A = the piece, X = the place, Y = row
; Clobbers: A, X, Y
draw_in_place:
    pha
    lda place_columns,x
    tax
    pla
    jmp draw_piece

; Finds the picture of a symbol in this mode.
; In:       A = a symbol, or EMPTY
; Out:      A = the piece
; Clobbers: Y
find_piece:
    cmp #EMPTY
    beq @socket
    ldy mode
    cpy #MODE_CLASSIC
    bne @done
    clc
    adc #PIECE_DIGITS
@done:
    rts
@socket:
    lda #PIECE_SOCKET
    rts

; Names the mode, above the Codemaster.
; Clobbers: A, X, Y
draw_mode_name:
    set_pointer source, mode_names
    lda mode
    asl
    asl
    asl
    tay
    jsr advance_source
    ldx #SIDE_COLUMN
    ldy #MODE_ROW
    jmp draw_string

; Shows what the Codemaster has to say.
; In:       A = a REMARK_
; Out:      remark
; Clobbers: A, X, Y
say:
    sta remark
    asl
    asl
    asl
    asl
    tay
    set_pointer source, remarks
    jsr advance_source
    ldx #SIDE_COLUMN
    ldy #REMARK_ROW
    jsr draw_string
    jsr advance_source
    ldy #REMARK_ROW + 2
    jmp draw_string

; Draws the line under the board.
; In:       outcome
; Clobbers: A, X, Y
draw_status:
    ldy #STATUS_ROW
    jsr clear_row
    ldx outcome
    lda status_low,x
    sta source
    lda status_high,x
    sta source+1
    jmp draw_text

; Eight bytes for each MODE_.
mode_names:
    db "NORMAL ", 0
    db " HARD  ", 0
    db "CLASSIC", 0
    db "VERSUS ", 0

; Sixteen bytes for each REMARK_.
remarks:
    db " CRACK ", 0, "MY CODE", 0
    db "SET ALL", 0, " FOUR! ", 0
    db " FINAL ", 0, "CHANCE!", 0
    db "CURSES!", 0, "YOU WIN", 0
    db "HA, HA!", 0, " I WIN ", 0
    db "  ICE  ", 0, " COLD! ", 0
    db " STILL ", 0, " COLD! ", 0
    db "GETTING", 0, "WARMER!", 0
    db " QUITE ", 0, " WARM! ", 0
    db "  TOO  ", 0, " CLOSE!", 0

legend_text:
    db SIDE_COLUMN + 2, LEGEND_ROW, "RIGHT", 0
    db SIDE_COLUMN + 2, LEGEND_ROW + 1, "PLACE", 0
    db SIDE_COLUMN + 2, LEGEND_ROW + 3, "WRONG", 0
    db SIDE_COLUMN + 2, LEGEND_ROW + 4, "PLACE", 0
    db SIDE_COLUMN + 2, LEGEND_ROW + 6, "NO", 0
    db SIDE_COLUMN + 2, LEGEND_ROW + 7, "MATCH", 0
    db END_OF_TEXT

; For each OUTCOME_. In the font, ^ and _ are arrows.
status_low:
    dl open_status, won_status, lost_status
status_high:
    dh open_status, won_status, lost_status
open_status:
    db CENTERED, STATUS_ROW, "^_:SET  A:GUESS  SELECT:MENU", 0, END_OF_TEXT
won_status:
    db CENTERED, STATUS_ROW, "CODE CRACKED!  PRESS START", 0, END_OF_TEXT
lost_status:
    db CENTERED, STATUS_ROW, "OUT OF GUESSES.  PRESS START", 0, END_OF_TEXT

board_picture:
    incbin "src/CHR/board.map"
    incbin "src/CHR/board.attributes"
