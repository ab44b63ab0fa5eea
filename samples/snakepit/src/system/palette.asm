; Fading between screens.

defc FULL_DARKNESS = 3              ; red, green and blue each go from 0 to 3
defc FRAMES_PER_SHADE = 3

; Works out the colours to show. Call it after changing either of its inputs.
; In:       colors, darkness
; Out:      palette, palette_changed
; Clobbers: AF, BC, DE, HL
shade_palette:
    ld a, 1
    ld (palette_changed), a
    ld hl, colors
    ld de, palette
    ld bc, PALETTE_SIZE * 2
    ldir
    ld a, (darkness)
    ld c, a
@next_shade:
    dec c
    ret m
    call darken_palette
    jr @next_shade

; Takes 1 from each level of each colour, unless it is already 0. A colour is %00bbggrr.
; In:       palette
; Out:      palette
; Clobbers: AF, B, E, HL
darken_palette:
    ld hl, palette
    ld b, PALETTE_SIZE * 2
@next_color:
    ld a, (hl)
    rra
    or (hl)
    and %00010101                   ; a 1 under each level that has either bit set
    ld e, a
    ld a, (hl)
    sub e
    ld (hl), a
    inc hl
    djnz @next_color
    ret

; Darkens the picture to black and turns the display off, with `screen` clear for the next one.
; Clobbers: AF, BC, DE, HL
fade_out:
    ld hl, darkness
    ld a, (hl)
    cp FULL_DARKNESS
    jr z, @dark
    inc (hl)
    call shade_palette
    ld a, FRAMES_PER_SHADE
    call wait_frames
    jr fade_out
@dark:
    ld a, DISPLAY_OFF
    ld (display_control), a
    ld hl, no_sprites
    ld (sprite_routine), hl
    call next_frame
    jp clear_screen

; Waits in the dark until the VDP has all of `screen`, then brightens it.
; Clobbers: AF, BC, DE, HL
fade_in:
    ld a, SCREEN_ROWS / ROWS_PER_FRAME
    call wait_frames
    ld a, DISPLAY_ON
    ld (display_control), a
@brighten:
    ld a, FRAMES_PER_SHADE
    call wait_frames
    ld hl, darkness
    dec (hl)
    call shade_palette
    ld a, (darkness)
    or a
    jr nz, @brighten
    ret
