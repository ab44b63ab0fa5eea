; The console's ports and addresses, and their bits.

defc FRAME_VECTOR = $0038
defc PAUSE_VECTOR = $0066
defc RAM_START = $c000
defc STACK_TOP = $dff0              ; below the bytes that share their addresses with the mapper

; The Sega mapper. It shows a 16 KiB bank of ROM in each of three slots, or RAM in the last.
defc SLOT_2 = $8000
defc MAPPER_CONTROL = $fffc
defc MAPPER_SLOT_2 = $ffff
defc RAM_IN_SLOT_2 = %00001000

defc PSG = $7f
defc VDP_DATA = $be
defc VDP_CONTROL = $bf              ; when read, it is the status
defc PAD_PORT = $dc

; Commands for VDP_CONTROL, each to be added to an address or a register's number times 256.
defc WRITE_VRAM = $4000
defc WRITE_REGISTER = $8000
defc WRITE_PALETTE = $c000

defc REGISTER_DISPLAY = 1
defc DISPLAY_OFF = %10100000        ; both leave the frame interrupt on
defc DISPLAY_ON = %11100000

; Video memory, as vdp_settings arranges it.
defc VRAM_SIZE = $4000
defc NAME_TABLE = $3800
defc SPRITE_Y_TABLE = $3f00
defc SPRITE_X_TABLE = $3f80         ; each X is followed by the sprite's tile

defc TILE_SIZE = 32
defc SCREEN_COLUMNS = 32
defc SCREEN_ROWS = 24
defc ROW_SIZE = SCREEN_COLUMNS * 2
defc PALETTE_SIZE = 16              ; there are two; sprites use the second
defc SECOND_PALETTE = $0800         ; in an entry of the name table
defc END_OF_SPRITES = $d0           ; as a sprite's Y

; Commands for the PSG, each to be added to a channel and four bits of a value.
defc PSG_PERIOD = %10000000
defc PSG_VOLUME = %10010000
defc PSG_SILENT = 15
defc TONE_0 = %00000000
defc TONE_1 = %00100000
defc TONE_2 = %01000000
defc NOISE = %01100000

; Bit numbers. The first six are those of PAD_PORT, and read_pad adds the Pause button.
defgroup { BUTTON_UP, BUTTON_DOWN, BUTTON_LEFT, BUTTON_RIGHT, BUTTON_1, BUTTON_2, BUTTON_PAUSE }
defc PAD_BITS = %00111111
defc EITHER_BUTTON = 1 << BUTTON_1 | 1 << BUTTON_2
defc ANY_DIRECTION = %00001111
