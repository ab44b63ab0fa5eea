; The first pad, and the Reset button.

defc REPEAT_DELAY = 18              ; frames from pressing Up or Down to its first repeat
defc REPEAT_INTERVAL = 5

; Reads the buttons. Up and Down repeat while they are held.
; Out:      held, pressed
; Clobbers: AF, BC, HL
read_pad:
    in a, (PAD_PORT)
    cpl                             ; a button that is down reads as 0
    and PAD_BITS
    ld b, a
    in a, (RESET_PORT)
    bit RESET_PORT_BIT, a
    jr nz, @find_new
    set BUTTON_RESET, b

@find_new:
    ld hl, held
    ld a, (hl)
    ld (hl), b
    cpl
    and b
    ld (pressed), a
    ld c, a

    ld hl, repeat_timer
    and UP_OR_DOWN
    jr z, @count_down
    ld (hl), REPEAT_DELAY
    ret
@count_down:
    dec (hl)
    ret nz
    ld (hl), REPEAT_INTERVAL
    ld a, b
    and UP_OR_DOWN
    or c
    ld (pressed), a
    ret
