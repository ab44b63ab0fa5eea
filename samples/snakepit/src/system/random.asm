; Gives a random number. This is a 16-bit xorshift generator, which goes through every seed but 0:
; seed ^= seed << 7, seed ^= seed >> 9, seed ^= seed << 8.
; Out:      HL
; Clobbers: AF
random:
    ld hl, (seed)
    ld a, h
    rra
    ld a, l
    rra
    xor h
    ld h, a
    ld a, l
    rra
    ld a, h
    rra
    xor l
    ld l, a
    xor h
    ld h, a
    ld (seed), hl
    ret
