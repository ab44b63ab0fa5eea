; A test card for the viewers; ../index.ts says what it shows. Comments in braces mark lines.

ENUM $0010
frames   DSB 1
pad1     DSB 1
pad2     DSB 1
presses  DSB 1
scroll   DSB 1
speed    DSB 1
note     DSB 4          ; {note}
ENDE
sprites = $0200

    DB "NES", $1A, 1, 1, $01, 0
    DSB 8

    ORG $C000
reset:
    sei
    ldx #$FF
    txs
    lda #$40
    sta $4017
    bit $2002
-   bit $2002
    bpl -
-   bit $2002
    bpl -

    lda #$FF
    ldx #0
-   sta sprites,x
    inx
    bne -
-   lda #99
    sta sprites,x       ; {sprite}
    lda #2
    sta sprites+1,x
    lda #0
    sta sprites+2,x
    txa
    asl
    asl
    adc #16
    sta sprites+3,x
    inx
    inx
    inx
    inx
    cpx #36
    bne -

    lda #$3F
    ldx #$00
    jsr aim
-   lda colors,x
    sta $2007           ; {palette}
    inx
    cpx #32
    bne -

    lda #$20
    ldx #$64
    jsr aim
    lda #1
    sta $2007           ; {map} <b id="markup">bold</b>
    lda #0
    sta $2007
    lda #3
    sta $2007
    lda #$21            ; Under sprite 0, so that it hits.
    ldx #$82
    jsr aim
    lda #1
    sta $2007
    lda #$22            ; A band of wedges, in both tables.
    jsr band
    lda #$26
    jsr band

    lda #$01
    sta $4015
    lda #$BF
    sta $4000
    lda #$FD
    sta $4002
    lda #$00
    sta $4003
    lda #$2A
    sta note            ; {noted}
    lda #$80
    sta $2000

main:
    lda frames
-   cmp frames
    beq -
-   bit $2002
    bvs -
-   bit $2002
    bvc -
    lda scroll
    clc
    adc speed
    sta scroll
    adc #8
    sta $2005           ; {split}
    sta $2005
    jmp main

aim:                    ; {aim}
    sta $2006
    stx $2006
    rts

band:
    ldx #$00
    jsr aim
    lda #3
-   sta $2007
    inx
    bne -
    rts

nmi:
    pha
    inc frames
    lda #>sprites
    sta $4014
    lda #1
    sta $4016
    lda #0
    sta $4016
    ldy pad1
    ldx #8
-   lda $4016
    lsr
    ror pad1
    lda $4017
    lsr
    ror pad2
    dex
    bne -
    tya
    eor #$FF
    and pad1
    lsr
    bcc +
    inc presses         ; {pressed}
+   lda #$3F
    jsr aim
    lda pad1
    and #1
    beq +
    lda #$19
+   clc
    adc #$0F
    sta $2007
    stx $2005
    stx $2005
    lda #$80
    sta $2000
    lda #$1E
    sta $2001
    pla
    rti

colors:
    REPT 4
    DB $0F, $16, $2A, $30
    ENDR
    REPT 4
    DB $0F, $16, $12, $30
    ENDR
greeting:
    DB "HELLO"          ; {greeting}

    PAD $FFFA
    DW nmi, reset, reset

    BASE 0
    INCBIN "tiles.chr"  ; {tiles}
    PAD $2000
