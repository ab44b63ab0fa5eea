; Changes all of its RAM, cartridge RAM, tiles and name tables as fast as it can, with a picture
; that differs in every frame. It is the worst case for the debugger's history.
    db "NES", $1a, 1, 0, 0
    dsb 9

pointer = $00
value = $02

    org $c000
reset:
    sei
    ldx #$ff
    txs
    stx value
    inx
    stx pointer
-   bit $2002
    bpl -
-   bit $2002
    bpl -
round:
    inc value
    lda #0
    sta $2001
    sta $2006
    sta $2006
    ldx #$40
    ldy value
@video:
    sty $2007
    iny
    cpy value
    bne @video
    dex
    bne @video
    lda #$1e
    sta $2001
    lda #$02
    ldx #6
    jsr fill
    lda #$60
    ldx #32
    jsr fill
    jmp round

; Fills X pages, from page A.
fill:
    sta pointer+1
    ldy #0
@byte:
    tya
    eor value
    sta (pointer),y
    iny
    bne @byte
    sta $2005
    inc pointer+1
    dex
    bne @byte
    rts

    pad $fffa
    dw reset, reset, reset
