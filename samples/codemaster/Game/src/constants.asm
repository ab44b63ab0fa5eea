; The game's own numbers.

CODE_LENGTH  = 4
MAX_GUESSES  = 10
SYMBOL_COUNT = 8
DIGIT_COUNT  = 6                    ; Classic plays with the digits 0 to 5
EMPTY        = $ff                  ; a place with no symbol in it yet

; The first three are in the order of the title screen's list.
MODE_NORMAL      = 0
MODE_HARD        = 1
MODE_CLASSIC     = 2
MODE_TWO_PLAYERS = 3

OUTCOME_OPEN = 0
OUTCOME_WON  = 1
OUTCOME_LOST = 2

LIGHT_OFF       = 0
LIGHT_EXACT     = 1                 ; green, or P
LIGHT_MISPLACED = 2                 ; yellow, or X
LIGHT_MISS      = 3                 ; red, or nothing

; Palettes, the same for the background and the sprites.
PALETTE_BLUE  = 0
PALETTE_GOLD  = 1
PALETTE_RED   = 2
PALETTE_GREEN = 3

; A row takes about 390 cycles to send. Three, with the sprites and the palette, take about 2,050
; of the 2,273 in an NTSC vertical blank.
ROWS_PER_FRAME = 3
NAMETABLE_ROWS = 32                 ; the attribute table counts as two more rows

; In a list of lines for draw_text.
CENTERED    = $80                   ; in place of a column
END_OF_TEXT = $ff

; The parts that the music player keeps apart.
VOICE_MELODY  = 0
VOICE_HARMONY = 1
VOICE_BASS    = 2
VOICE_DRUMS   = 3
VOICE_EFFECT  = 4
VOICE_COUNT   = 5

; In the order of the tables songs and effects. 0 stands for no request.
SONG_TITLE    = 1
SONG_THINKING = 2
SONG_WON      = 3
SONG_LOST     = 4

EFFECT_MOVE   = 1
EFFECT_CYCLE  = 2
EFFECT_CHOOSE = 3
EFFECT_REFUSE = 4
EFFECT_LOCK   = 5
EFFECT_LIGHTS = 6                   ; three of them: exact, misplaced, miss
