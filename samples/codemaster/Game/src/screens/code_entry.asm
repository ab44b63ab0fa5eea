; Two players: the second one makes the code, while the first looks on. So nothing that can be seen
; or heard here depends on which symbols are chosen.

ENTRY_LOCK_ROW     = 20
ENTRY_PAUSE_FRAMES = 30

; For each symbol: the buttons that enter it, and where the screen shows it.
combinations:
    db BUTTON_UP | BUTTON_A, BUTTON_RIGHT | BUTTON_A
    db BUTTON_DOWN | BUTTON_A, BUTTON_LEFT | BUTTON_A
    db BUTTON_UP | BUTTON_B, BUTTON_RIGHT | BUTTON_B
    db BUTTON_DOWN | BUTTON_B, BUTTON_LEFT | BUTTON_B
combination_columns:
    db 6, 12, 18, 24, 6, 12, 18, 24
combination_rows:
    db 10, 10, 10, 10, 14, 14, 14, 14

lock_columns:
    db 9, 13, 17, 21

; Takes the rest of the code from the second pad, then starts the guessing. Never returns.
; In:       symbols_entered
code_entry_screen:
    jsr fade_out
    jsr draw_code_entry
    jsr fade_in
@next_frame:
    jsr next_frame
    lda pressed
    and #BUTTON_SELECT
    beq @no_menu
    jmp menu_screen
@no_menu:
    jsr find_combination
    bmi @next_frame

    ldx symbols_entered
    sty code,x
    inc symbols_entered
    lda #EFFECT_LOCK
    sta next_effect
    jsr draw_lock
    lda symbols_entered
    cmp #CODE_LENGTH
    bne @next_frame

    lda #ENTRY_PAUSE_FRAMES
    jsr wait_frames
    jmp play_screen

; Looks for a combination that the second pad has just completed, in either order.
; Out:      Y = its symbol; the N flag is set if there is none
; Clobbers: A
find_combination:
    ldy #$ff
    lda pressed+1
    beq @done
    lda held+1
    ldy #SYMBOL_COUNT - 1
@next:
    cmp combinations,y
    beq @done
    dey
    bpl @next
@done:
    tya
    rts

; Draws the whole screen.
; Clobbers: A, X, Y
draw_code_entry:
    ldx #2
    ldy #2
    jsr draw_page
    print code_entry_text

    lda #SYMBOL_COUNT - 1
    sta step
@next_symbol:
    ldy step
    ldx combination_columns,y
    lda combination_rows,y
    tay
    lda step
    jsr draw_piece
    dec step
    bpl @next_symbol

    lda #CODE_LENGTH - 1
    sta step
@next_lock:
    ldx step
    jsr draw_lock
    dec step
    bpl @next_lock
    rts

; Draws one place of the code: a lock if it has been entered, or else a socket.
; In:       X = the place
; Clobbers: A, X, Y
draw_lock:
    lda #PIECE_LOCK
    cpx symbols_entered
    bcc @draw
    lda #PIECE_SOCKET
@draw:
    ldy lock_columns,x
    sty scratch
    ldx scratch
    ldy #ENTRY_LOCK_ROW
    jmp draw_piece

; In the font, ^ > _ and < are arrows.
code_entry_text:
    db CENTERED, 4, "PLAYER 2, MAKE A CODE!", 0
    db CENTERED, 7, "PRESS BOTH TOGETHER:", 0
    db 6, 12, "^A    >A    _A    <A", 0
    db 6, 16, "^B    >B    _B    <B", 0
    db CENTERED, 24, "PLAYER 1, DO NOT PEEK!", 0
    db END_OF_TEXT
