; Stores an address in a two-byte variable.
; Clobbers: A
macro set_pointer variable, address
    lda #<(address)
    sta variable
    lda #>(address)
    sta variable+1
endm

; Draws a list of lines: see draw_text.
; Clobbers: A, X, Y
macro print lines
    set_pointer source, lines
    jsr draw_text
endm
