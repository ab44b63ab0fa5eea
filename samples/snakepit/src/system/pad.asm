; The first pad, and the Pause button.

defc REPEAT_DELAY = 18              ; frames from pressing a direction to its first repeat
defc REPEAT_INTERVAL = 5

; Reads the buttons.
; Out:      held, pressed, repeated
; Clobbers: AF, BC, HL
read_pad:
    in a, (PAD_PORT)
    cpl                             ; a button that is down reads as 0
    and PAD_BITS
    ld b, a
    ld hl, held
    ld a, (hl)
    ld (hl), b
    cpl
    and b

    ld hl, pause_seen
    srl (hl)                        ; tests and clears it in one go, so that no press is lost
    jr nc, @store
    set BUTTON_PAUSE, a
@store:
    ld (pressed), a
    ld (repeated), a
    ld c, a

    ld hl, repeat_timer
    and ANY_DIRECTION
    jr z, @count_down
    ld (hl), REPEAT_DELAY
    ret
@count_down:
    dec (hl)
    ret nz
    ld (hl), REPEAT_INTERVAL
    ld a, b
    and ANY_DIRECTION
    or c
    ld (repeated), a
    ret
