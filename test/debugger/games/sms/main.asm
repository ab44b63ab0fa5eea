; A banked program with one of everything that a debugger must follow. It has a twin for the
; NES, with the same labels and the same <marks>, by which tests find their lines.

        defc STEP = 1           ; <constant>
        defc old_style = $c040

        defvars $c010 {
frames  ds.b 1
buttons ds.b 1
presses ds.b 1
bumps   ds.b 1
doubles ds.b 1
rounds  ds.b 1
visits  ds.b 1
total   ds.b 1
lives   ds.b 1                  ; <lives>
steady  ds.b 1
pointer ds.w 1
scores  ds.w 3
name    ds.b 4
        }
        defc sprites = $c200
        defc saved = $8000

        include "macros.asm"

        org 0
reset:
        di                      ; <entry>
        im 1
        jp start

        defs $10 - ASMPC
restart:
        nop                     ; <restart>
        ret

        defs $38 - ASMPC
vblank:
        push af                 ; <handler>
        in a,($bf)
        exx
        xor a
        out ($bf),a
        ld a,$7f
        out ($bf),a
        ld hl,sprites
        ld bc,$04be
        otir                    ; <send-sprites>
        ld hl,frames
        inc (hl)
        exx
        pop af
        ei
        reti                    ; <handler-end>

        defs $66 - ASMPC
pause_button:
        retn                    ; <pause-button>

start:
        ld sp,$dff0
        ld ix,frames
        ld hl,copy_start
        ld de,in_ram
        ld bc,copy_end-copy_start
        ldir                    ; <ldir>
        rst $10                 ; <rst>
        ld a,3                  ; <after-rst>
        ld (lives),a            ; <set-lives>
        ld a,$e0
        out ($bf),a
        ld a,$81
        out ($bf),a
        ei
        halt                    ; <halt>
        nop                     ; <after-halt>

main:
        ; Each round is one frame.      <comment>
        call wait_frame         ; <wait>
        call read_pad           ; <read-pad>
        ld a,2
        ld ($ffff),a            ; <switch-first>
        call $8000              ; <call-first>
        ld a,3
        ld ($ffff),a
        call $8000              ; <call-second>
        bump_of bumps           ; <macro-call>
        twice_of doubles        ; <nested-call>
        REPT 3                  ; <repeat>
        inc (ix+rounds-frames)  ; <repeat-body>
        ENDR
        call outer              ; <call-outer>
        call in_ram             ; <call-ram>
        call dispatch           ; <call-dispatch>
        call hands_over         ; <call-tail>
        call abandons           ; <call-abandons>
        call skip_argument      ; <call-argument>
        defb 7
        call slow               ; <call-slow>
        call update             ; <call-update>
IF 0
        nop                     ; <inactive>
ENDIF
        jp starts_over          ; <loop>

starts_over:
        call forgets_stack
forgets_stack:
        ld sp,$dff0
        nop                     ; <stack-reset>
        jp main

wait_frame:
        ld hl,frames
        ld a,(hl)
@wait:
        cp (hl)                 ; <idle>
        jr z,@wait
        ret

read_pad:
@next:                          ; <local-label>
        in a,($dc)
        cpl
        ld (buttons),a
        and 1
        jr z,@done
        inc (ix+presses-frames) ; <pressed>
@done:
        ret

outer:
        call inner              ; <call-inner>
@done:
        ret                     ; <outer-end>

inner:
        ld b,2                  ; <inner>
count_down:
        dec b                   ; <inner-loop>
        jr nz,count_down
        ret                     ; <inner-end>

dispatch:
        ld hl,chosen
        push hl
        ret

chosen:
        nop                     ; <chosen>
        ret

hands_over:
        jp takes_over

takes_over:
        nop                     ; <takes-over>
        ret

abandons:
        call escapes
        nop                     ; <never>
        ret

escapes:
        pop hl
        nop                     ; <escaped>
        ret

skip_argument:
        pop hl
        inc hl
        jp (hl)

; In the fourth round it takes longer than a frame.
slow:
        ld a,(bumps)
        cp 4
        ret nz
        ld c,30
@spin:
        djnz @spin
        dec c
        jr nz,@spin
        ret

update:
        ld a,(total)
        add a,STEP              ; <add-step>
        ld (total),a            ; <store-total>
        ld (sprites+1),a        ; <fill-sprite>
        ld (old_style),a
        ld a,5
        ld (steady),a           ; <store-steady>
        ld a,(presses)
        or a
        jr z,@unsaved
        ld hl,$fffc
        ld (hl),8
        ld (saved),a
        ld (hl),0
@unsaved:
        ld a,(bumps)
        cp 6
        jr nz,@done
        ld a,9
        ld (lives+$2000),a      ; <stray>
@done:
        ret                     ; <update-end>

copy_start:
        phase $c400
in_ram:
        inc (ix+visits-frames)  ; <in-ram>
        ret                     ; <in-ram-end>
        dephase
copy_end:

banks:
        defb 0, 1, 2            ; <data>

        section BANK_02
        org $8000
first_bank:
        ld a,$11                ; <first-bank>
        ret

        section BANK_03
        org $8000
second_bank:
        ld a,$22                ; <second-bank>
        ret
; Nothing follows.              <last>
