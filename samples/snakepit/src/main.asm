; SnakePit: steer a snake off the screen.
;
; Each file that vblank.json lists is a module, which shares only the names that it makes public.
; This one comes first, and has the interrupt vectors and what any game needs. The code is all in
; the first 32 KiB. Slot 2 shows the levels, the art or the cartridge's RAM: whoever needs one of
; them asks for it first, and the interrupt handler needs none.
;
; Each screen is a loop that calls next_frame, and leaves by jumping to another screen.
; To follow a game, start at title_screen.

    include "src/include/common.asm"

    public next_frame, wait_frames, fade_out, fade_in, shade_palette
    public locate, add_a_to_hl, look_up_word
    public draw_map, clear_box, draw_text, draw_string, draw_number, put_digits, put_character
    public no_sprites, add_sprite, random

    extern start_sound, update_sound
    extern title_screen
    extern load_settings
    extern font_tiles, cell_tiles_end, title_tiles, title_tiles_end, game_colors

    org $0000
    di
    im 1
    jp start

    defs FRAME_VECTOR - $, $ff
    jp frame_interrupt

    defs PAUSE_VECTOR - $, $ff
    push af
    ld a, 1
    ld (pause_seen), a
    pop af
    retn

    include "src/system/startup.asm"
    include "src/system/frame.asm"
    include "src/system/video.asm"
    include "src/system/palette.asm"
    include "src/system/drawing.asm"
    include "src/system/sprites.asm"
    include "src/system/pad.asm"
    include "src/system/random.asm"
