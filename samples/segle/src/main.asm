; Segle: find a five-letter word in six guesses.
;
; This file lays out the cartridge: 32 KiB, with no mapper. `vblank build` adds the header that a
; console's BIOS looks for.
;
; Each screen is a loop that calls next_frame, and leaves by jumping to another screen.
; To follow a game, start at title_screen.

    include "src/system/hardware.asm"
    include "src/constants.asm"
    include "src/audio/notes.asm"
    include "src/variables.asm"

    org $0000
    di
    im 1
    jp start

    defs FRAME_VECTOR - $, $ff
    jp frame_interrupt

    defs PAUSE_VECTOR - $, $ff
    retn                            ; there is no clock to stop

    include "src/system/startup.asm"
    include "src/system/frame.asm"
    include "src/system/video.asm"
    include "src/system/palette.asm"
    include "src/system/drawing.asm"
    include "src/system/sprites.asm"
    include "src/system/pad.asm"
    include "src/system/random.asm"

    include "src/rules.asm"
    include "src/dictionary.asm"
    include "src/screens/title.asm"
    include "src/screens/help.asm"
    include "src/screens/play.asm"
    include "src/screens/cards.asm"
    include "src/screens/panel.asm"
    include "src/screens/board_sprites.asm"

    include "src/audio/player.asm"
    include "src/audio/songs.asm"
    include "src/audio/effects.asm"

    include "src/art.asm"
    include "data/words.asm"

    assert $ <= ROM_HEADER, "The game has outgrown 32 KiB."
