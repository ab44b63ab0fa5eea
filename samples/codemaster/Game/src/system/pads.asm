; Reads both pads.
; Out:      held, pressed
; Clobbers: A, X
read_pads:
    ldx #1
    stx JOYPAD1                     ; a pulse makes both pads note their buttons
    lda #0
    sta JOYPAD1
@next_pad:
    lda #1                          ; eight buttons later, this bit falls out into the carry
    sta scratch
@next_button:
    lda JOYPAD1,x
    and #%00000011                  ; bit 1 is a pad in the Famicom's expansion port
    cmp #1
    rol scratch
    bcc @next_button

    lda held,x
    eor #$ff
    and scratch
    sta pressed,x
    lda scratch
    sta held,x
    dex
    bpl @next_pad
    rts
