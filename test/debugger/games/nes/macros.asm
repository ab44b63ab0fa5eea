MACRO bump_of target
        inc target              ; <bump>
        nop                     ; <bump-end>
ENDM

MACRO twice_of subject
        bump_of subject         ; <twice-first>
        bump_of subject         ; <twice-second>
ENDM

MACRO unused
        nop                     ; <unused>
ENDM
