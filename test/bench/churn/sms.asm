; Changes all of its RAM and video memory as fast as it can, with a picture that differs in every
; frame. It is the worst case for the debugger's history.
    org 0
    di
    ld e, 0
    ld a, $40
    out ($bf), a
    ld a, $81
    out ($bf), a
round:
    inc e
    ld hl, $c000
@ram:
    ld a, l
    xor e
    ld (hl), a
    inc hl
    bit 5, h
    jr z, @ram
    xor a
    out ($bf), a
    ld a, $40
    out ($bf), a
    ld d, 64
    ld bc, $00be
@video:
    res 5, h
    otir
    dec d
    jr nz, @video
    jr round
