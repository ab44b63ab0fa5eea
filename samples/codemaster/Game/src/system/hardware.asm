; The console's registers and their bits.

PPUCTRL   = $2000
PPUMASK   = $2001
PPUSTATUS = $2002
OAMADDR   = $2003
PPUSCROLL = $2005
PPUADDR   = $2006
PPUDATA   = $2007

; The four sound channels have four registers each, laid out alike. These are the first channel's.
APU_VOLUME        = $4000
APU_SWEEP         = $4001
APU_PERIOD_LOW    = $4002
APU_PERIOD_HIGH   = $4003
DMC_CONTROL       = $4010
OAMDMA            = $4014
APU_STATUS        = $4015
JOYPAD1           = $4016
APU_FRAME_COUNTER = $4017           ; when written; when read, it is the second pad

; How far each channel's registers are from the first one's.
PULSE_1  = 0
PULSE_2  = 4
TRIANGLE = 8
NOISE    = 12

CTRL_NMI                = %10000000
CTRL_BACKGROUND_TABLE_1 = %00010000
CTRL_SPRITE_TABLE_1     = %00001000
MASK_SHOW_ALL           = %00011110
APU_ALL_BUT_DMC         = %00001111
APU_NO_FRAME_IRQ        = %01000000
SWEEP_OFF               = %00001000 ; with the negate bit clear, low notes would be muted

; Addresses in the PPU's memory.
PPU_NAMETABLE = $2000
PPU_PALETTE   = $3f00

SCREEN_COLUMNS  = 32
SCREEN_ROWS     = 30
ATTRIBUTE_BYTES = 64
PALETTE_SIZE    = 16                ; for the background; the sprites have as many again
BLACK           = $0f

; The four bytes of a sprite.
OAM_Y          = 0
OAM_TILE       = 1
OAM_ATTRIBUTES = 2
OAM_X          = 3
OAM_ENTRY_SIZE = 4
FLIP_X         = %01000000
FLIP_Y         = %10000000
OFF_SCREEN     = $ff

BUTTON_A      = %10000000
BUTTON_B      = %01000000
BUTTON_SELECT = %00100000
BUTTON_START  = %00010000
BUTTON_UP     = %00001000
BUTTON_DOWN   = %00000100
BUTTON_LEFT   = %00000010
BUTTON_RIGHT  = %00000001
