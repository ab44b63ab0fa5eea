; A list to choose from, with a pointer. Its items are two rows apart.

; Puts the pointer at the first item of a list.
; In:       A = how many items, X = the pointer's column, Y = the first item's row
; Clobbers: A
start_choice:
    sta choice_count
    txa
    asl
    asl
    asl
    sta choice_x
    tya
    asl
    asl
    asl
    sta choice_y
    lda #0
    sta choice
    rts

; Runs a frame, in which Select, Down and Up move the pointer.
; Out:      choice; the Z flag is clear if Start or A chose it
; Clobbers: A, X, Y
update_choice:
    jsr next_frame
    ldx choice
    lda pressed
    and #BUTTON_SELECT | BUTTON_DOWN
    bne @down
    lda pressed
    and #BUTTON_UP
    bne @up
    lda pressed
    and #BUTTON_START | BUTTON_A
    beq @done
    lda #EFFECT_CHOOSE
    sta next_effect
@done:
    rts

@down:
    inx
    cpx choice_count
    bne @moved
    ldx #0
    beq @moved
@up:
    dex
    bpl @moved
    ldx choice_count
    dex
@moved:
    stx choice
    lda #EFFECT_MOVE
    sta next_effect
    lda #0
    rts

; Adds the pointer, which nudges towards its item.
; Clobbers: A, Y
add_pointer:
    lda choice
    asl
    asl
    asl
    asl
    adc choice_y
    sta sprite_y
    lda clock
    lsr
    lsr
    lsr
    and #3
    tay
    lda pointer_nudges,y
    clc
    adc choice_x
    sta sprite_x
    lda #PALETTE_GOLD
    sta sprite_attributes
    lda #TILE_POINTER
    jmp add_sprite

pointer_nudges:
    db 0, 1, 2, 1
