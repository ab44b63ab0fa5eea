bump_of MACRO target
        inc (ix+target-frames)  ; <bump>
        nop                     ; <bump-end>
ENDM

twice_of MACRO subject
        bump_of subject         ; <twice-first>
        bump_of subject         ; <twice-second>
ENDM

unused MACRO
        nop                     ; <unused>
ENDM
