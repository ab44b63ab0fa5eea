; Drawing the background. It all goes into `screen`, and frame.asm takes it from there.
; A position is a row in D and a column in E.

; Finds a position in `screen`, and notes that its row has changed.
; In:       DE = the position
; Out:      DE = its address
; Clobbers: AF
locate:
    push hl
    ld hl, row_changed
    ld a, d
    call add_a_to_hl
    ld (hl), 1

    ld l, d
    ld h, 0
    rept 5
        add hl, hl
    endr
    ld d, 0
    add hl, de
    add hl, hl                      ; two bytes to an entry
    ld de, screen
    add hl, de
    ex de, hl
    pop hl
    ret

; Indexes a table of bytes.
; In:       HL, A
; Out:      HL = HL + A
; Clobbers: AF
add_a_to_hl:
    add a, l
    ld l, a
    ret nc
    inc h
    ret

; Reads from a table of words.
; In:       HL = the table, A = the index, below 128
; Out:      HL = the word
; Clobbers: AF
look_up_word:
    add a, a
    call add_a_to_hl
    ld a, (hl)
    inc hl
    ld h, (hl)
    ld l, a
    ret

; Fills the screen with spaces.
; Clobbers: F, BC, DE, HL
clear_screen:
    ld hl, screen
    ld de, screen + 1
    ld bc, SCREEN_ROWS * ROW_SIZE - 1
    ld (hl), TILE_FONT
    ldir
    ld hl, row_changed
    ld de, row_changed + 1
    ld bc, SCREEN_ROWS - 1
    ld (hl), 1
    ldir
    ret

; Draws a rectangle from a map that `vblank tiles` made.
; In:       HL = the map, in ART_BANK; DE = the position, B = rows, C = columns
; Clobbers: AF, B, D, HL
draw_map:
    ld a, ART_BANK
    ld (MAPPER_SLOT_2), a
@next_row:
    push bc
    push de
    call locate
    ld b, 0
    sla c
    ldir
    pop de
    pop bc
    inc d
    djnz @next_row
    ret

; Fills a rectangle with spaces.
; In:       DE = the position, B = rows, C = columns
; Clobbers: AF, B, D
clear_box:
    push bc
    push de
    call locate
    ld b, c
@next:
    ld a, ' '
    call put_character
    djnz @next
    pop de
    pop bc
    inc d
    djnz clear_box
    ret

; Draws lines of text. Each is a row, a column, the characters and a 0.
; END_OF_TEXT follows the last. A row plus HIGHLIGHT is drawn in yellow.
; In:       HL = the lines
; Clobbers: AF, DE, HL
draw_text:
    ld a, (hl)
    cp END_OF_TEXT
    ret z
    and HIGHLIGHT - 1
    ld d, a
    ld a, (hl)
    and HIGHLIGHT
    jr z, @draw
    ld a, SECOND_PALETTE >> 8
@draw:
    ld (text_palette), a
    inc hl
    ld e, (hl)
    inc hl
    call draw_string
    xor a
    ld (text_palette), a
    jr draw_text

; Draws characters, up to a 0.
; In:       HL = the characters, DE = the position
; Out:      HL = the byte after the 0
; Clobbers: AF, DE
draw_string:
    call locate
@next:
    ld a, (hl)
    inc hl
    or a
    ret z
    call put_character
    jr @next

; Draws a number as two digits.
; In:       A = the number, below 100; DE = the position
; Clobbers: AF, DE
draw_number:
    push bc
    ld b, a
    call locate
    xor a
    inc b
    jr @count
@add_one:
    add a, 1
    daa
@count:
    djnz @add_one
    pop bc                          ; and run on

; Draws two digits.
; In:       A = a digit in each half, DE = an address from locate
; Out:      DE = the next one
; Clobbers: AF
put_digits:
    push af
    rept 4
        rrca
    endr
    call @put_digit
    pop af
@put_digit:
    and $0f
    add a, '0'                      ; and run on

; Draws one character.
; In:       A = the character, DE = an address from locate
; Out:      DE = the next one
; Clobbers: AF
put_character:
    add a, TILE_FONT - FIRST_CHARACTER
    ld (de), a
    inc de
    ld a, (text_palette)
    ld (de), a
    inc de
    ret
