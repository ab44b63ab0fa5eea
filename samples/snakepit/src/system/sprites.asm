; Sprites. They are drawn afresh for each frame, by whichever routine sprite_routine points to.

; Makes this frame's list of sprites.
; Clobbers: AF, BC, DE, HL
draw_sprites:
    xor a
    ld (sprite_count), a
    ld hl, (sprite_routine)
    jp (hl)

; The sprite routine of a screen that has none.
no_sprites:
    ret

; Adds one sprite to this frame. There is room for MAX_SPRITES.
; In:       A = tile, D = Y, E = X
; Clobbers: AF
add_sprite:
    push bc
    push hl
    push af
    ld hl, sprite_count
    ld c, (hl)
    ld b, 0
    inc (hl)

    ld hl, sprite_ys
    add hl, bc
    ld (hl), d
    dec (hl)                        ; the VDP draws a sprite one line lower than it is told to

    ld hl, sprite_xs
    add hl, bc
    add hl, bc
    ld (hl), e
    inc hl
    pop af
    ld (hl), a
    pop hl
    pop bc
    ret
