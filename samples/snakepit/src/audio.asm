; Music and effects.

    include "src/include/common.asm"

    public start_sound, update_sound

    extern look_up_word

    include "src/include/notes.asm"
    include "src/audio/player.asm"
    include "src/audio/songs.asm"
    include "src/audio/effects.asm"
