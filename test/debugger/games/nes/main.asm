; A banked program with one of everything that a debugger must follow. It has a twin for the
; Master System, with the same labels and the same <marks>, by which tests find their lines.

STEP = 1                        ; <constant>
old_style = $40

ENUM $10
frames  dsb 1
buttons dsb 1
presses dsb 1
bumps   dsb 1
doubles dsb 1
rounds  dsb 1
visits  dsb 1
total   dsb 1
lives   dsb 1                   ; <lives>
steady  dsb 1
pointer dsw 1
scores  dsw 3
name    dsb 4
ENDE
sprites = $0200
saved = $6000

        include "macros.asm"

        db "NES", $1a, 4, 0, $22, 0
        dsb 8

        base $8000
first_bank:
        lda #$11                ; <first-bank>
        rts
        pad $c000
        base $8000
second_bank:
        lda #$22                ; <second-bank>
        rts
        pad $c000
        base $8000
        pad $c000

        base $c000
reset:
        sei                     ; <entry>
        ldx #$ff
        txs
        ldx #copy_end-copy_start-1
@copy:
        lda copy_start,x
        sta in_ram,x
        dex
        bpl @copy
        lda #3
        sta lives               ; <set-lives>
        ldx #2
@warm_up:
        bit $2002
        bpl @warm_up
        dex
        bne @warm_up
        lda #$80
        sta $2000
        lda #$1e
        sta $2001

main:
        ; Each round is one frame.      <comment>
        jsr wait_frame          ; <wait>
        jsr read_pad            ; <read-pad>
        lda #0
        sta banks               ; <switch-first>
        jsr $8000               ; <call-first>
        lda #1
        sta banks+1
        jsr $8000               ; <call-second>
        bump_of bumps           ; <macro-call>
        twice_of doubles        ; <nested-call>
        REPT 3                  ; <repeat>
        inc rounds              ; <repeat-body>
        ENDR
        jsr outer               ; <call-outer>
        jsr in_ram              ; <call-ram>
        jsr dispatch            ; <call-dispatch>
        jsr hands_over          ; <call-tail>
        jsr abandons            ; <call-abandons>
        jsr skip_argument       ; <call-argument>
        db 7
        jsr slow                ; <call-slow>
        jsr update              ; <call-update>
IF 0
        nop                     ; <inactive>
ENDIF
        jmp starts_over         ; <loop>

starts_over:
        jsr forgets_stack
forgets_stack:
        ldx #$ff
        txs
        nop                     ; <stack-reset>
        jmp main

wait_frame:
        lda frames
@wait:
        cmp frames              ; <idle>
        beq @wait
        rts

read_pad:
        lda #1
        sta $4016
        lsr
        sta $4016
        ldx #8
@next:                          ; <local-label>
        lda $4016
        lsr
        ror buttons
        dex
        bne @next
        lda buttons
        and #$10
        beq @done
        inc presses             ; <pressed>
@done:
        rts

outer:
        jsr inner               ; <call-inner>
@done:
        rts                     ; <outer-end>

inner:
        ldy #2                  ; <inner>
count_down:
        dey                     ; <inner-loop>
        bne count_down
        rts                     ; <inner-end>

dispatch:
        lda #>(chosen-1)
        pha
        lda #<(chosen-1)
        pha
        rts

chosen:
        nop                     ; <chosen>
        rts

hands_over:
        jmp takes_over

takes_over:
        nop                     ; <takes-over>
        rts

abandons:
        jsr escapes
        nop                     ; <never>
        rts

escapes:
        pla
        pla
        nop                     ; <escaped>
        rts

skip_argument:
        pla
        tax
        pla
        inx
        pha
        txa
        pha
        rts

; In the fourth round it takes longer than a frame.
slow:
        lda bumps
        cmp #4
        bne @quick
        ldy #40
@spin:
        dex
        bne @spin
        dey
        bne @spin
@quick:
        rts

update:
        lda total
        clc
        adc #STEP               ; <add-step>
        sta total               ; <store-total>
        sta sprites+1           ; <fill-sprite>
        sta old_style
        lda #5
        sta steady              ; <store-steady>
        lda presses
        beq @unsaved
        sta saved
@unsaved:
        lda bumps
        cmp #6
        bne @done
        lda #9
        sta lives+$800          ; <stray>
@done:
        rts                     ; <update-end>

copy_start:
        base $0400
in_ram:
        inc visits              ; <in-ram>
        rts                     ; <in-ram-end>
        base copy_start+$-in_ram
copy_end:

vblank:
        pha                     ; <handler>
        lda #>sprites
        sta $4014               ; <send-sprites>
        inc frames
        pla
        rti                     ; <handler-end>

banks:
        db 0, 1, 2              ; <data>

        pad $fffa
        dw vblank, reset, vblank
; Nothing follows.              <last>
