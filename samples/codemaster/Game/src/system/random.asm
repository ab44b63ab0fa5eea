; Gives a random byte. This is a 16-bit xorshift generator, which goes through every seed but 0:
; seed ^= seed << 7, seed ^= seed >> 9, seed ^= seed << 8.
; Out:      A
; Clobbers: nothing else
random:
    lda seed+1
    lsr
    lda seed
    ror
    eor seed+1
    sta seed+1
    ror
    eor seed
    sta seed
    eor seed+1
    sta seed+1
    rts
