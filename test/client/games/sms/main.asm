; A test card for the viewers; ../index.ts says what it shows. Comments in braces mark lines.

DEFVARS $C010 {
    frames   ds.b 1
    pad1     ds.b 1
    pad2     ds.b 1
    presses  ds.b 1
    scroll   ds.b 1
    speed    ds.b 1
    note     ds.b 4     ; {note}
}

    org 0
    di
    im 1
    ld sp, $DFF0
    jp start

    defs $38 - ASMPC
    jp interrupt

    defs $66 - ASMPC
    retn

start:
    ld hl, registers
    ld bc, 18 * 256 + $BF
    otir

    ld de, $4000
    call aim
    ld hl, tiles
    ld bc, 128 * 256 + $BE
    otir                ; {copy}

    ld de, $C000
    call aim
    ld hl, colors
    ld b, 32
    otir                ; {palette}

    ld de, $7F00
    call aim
    ld a, 99
    ld b, 9
heights:
    out ($BE), a        ; {sprite}
    djnz heights
    ld a, $D0
    out ($BE), a
    ld de, $7F80
    call aim
    ld a, 16
    ld b, 9
    ld d, 2
places:
    out (c), a
    out (c), d
    add a, 16
    djnz places

    ld de, $78C8
    call aim
    ld a, 1
    out ($BE), a        ; {map} <b id="markup">bold</b>
    ld hl, cells
    ld b, 5
    otir
    ld de, $7C00
    call aim
    ld de, 3
band:
    out (c), e
    out (c), d
    djnz band

    ld a, $8E
    out ($7F), a
    ld a, $0F
    out ($7F), a
    ld a, $90
    out ($7F), a
    ld a, $2A
    ld (note), a        ; {noted}
    ld de, $81E0
    call aim
    ei

main:
    halt
wait:
    in a, ($7E)
    cp 100
    jr nz, wait
    ld hl, (scroll)
    ld a, l
    add a, h
    ld (scroll), a
    add a, 8
    neg
    out ($BF), a        ; {split}
    ld a, $88
    out ($BF), a
    jr main

aim:                    ; {aim}
    ld a, e
    out ($BF), a
    ld a, d
    out ($BF), a
    ret

interrupt:
    in a, ($BF)
    ld hl, frames
    inc (hl)
    in a, ($DC)
    cpl
    ld b, a
    rlca
    rlca
    and 3
    ld (pad2), a
    ld a, b
    and $3F
    ld b, a
    ld hl, pad1
    ld a, (hl)
    ld (hl), b
    cpl
    and b
    and $20
    jr z, counted
    ld hl, presses      ; {pressed}
    inc (hl)
counted:
    ld de, $C000
    call aim
    ld a, b
    and $20
    jr z, paint
    ld a, $0F
paint:
    out ($BE), a
    ld de, $8800
    call aim
    ei
    reti

registers:
    defb $06, $80, $80, $81, $FF, $82, $FF, $85, $FB, $86, $00, $87, $00, $88, $00, $89, $FF, $8A
cells:
    defb 0, 0, 0, 3, $12
colors:
    defb $00, $03, $0C, $3F
    defs 12
    defb $00, $03, $30, $3F
    defs 12
greeting:
    defm "HELLO"        ; {greeting}
tiles:
    binary "tiles.4bpp" ; {tiles}
