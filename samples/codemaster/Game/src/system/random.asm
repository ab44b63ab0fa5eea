; Gives a random byte. It takes two steps: with one, each byte says so much about the next that
; only a quarter of the codes could ever come up.
; Out:      A
; Clobbers: nothing else
random:
    jsr step_seed                   ; and run on into it again

; One step of a 16-bit xorshift generator, which goes through every seed but 0:
; seed ^= seed << 7, seed ^= seed >> 9, seed ^= seed << 8.
; Out:      A = the seed's high byte
; Clobbers: nothing else
step_seed:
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
