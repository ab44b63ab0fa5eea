; Codemaster: break a secret code of four symbols in ten guesses.
;
; This file lays out the cartridge: an NROM board with 16 KiB of program and 8 KiB of tiles.
; With PRG_ONLY defined it gives the program alone, for burning.
;
; Each screen is a loop that calls next_frame, and leaves by jumping to another screen.
; To follow a game, start at title_screen.

    include "src/system/hardware.asm"
    include "src/system/macros.asm"
    include "src/constants.asm"
    include "src/tiles.asm"
    include "src/audio/notes.asm"
    include "src/variables.asm"

ifndef PRG_ONLY
    db "NES", $1a
    db 1                            ; 16 KiB banks of program
    db 1                            ; 8 KiB banks of tiles
    db 0                            ; mapper 0, horizontal mirroring
    dsb 9, 0
endif

    fillvalue $ff
    base $c000

    include "src/system/startup.asm"
    include "src/system/frame.asm"
    include "src/system/pads.asm"
    include "src/system/random.asm"
    include "src/system/palette.asm"
    include "src/system/drawing.asm"
    include "src/system/sprites.asm"

    include "src/rules.asm"
    include "src/screens/choice.asm"
    include "src/screens/title.asm"
    include "src/screens/code_entry.asm"
    include "src/screens/play.asm"
    include "src/screens/board.asm"
    include "src/screens/board_sprites.asm"
    include "src/screens/menu.asm"

    include "src/audio/player.asm"
    include "src/audio/songs.asm"
    include "src/audio/effects.asm"

    pad $fffa
    dw nmi, reset, irq

ifndef PRG_ONLY
    incbin "src/CHR/Code_Master_CHR.CHR"
endif
