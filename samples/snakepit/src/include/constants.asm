; The game's own numbers.

defc LEVELS_BANK = 2
defc ART_BANK = 3

; A square of the board is one byte: its row in the high digit, and its column in the low one.
defc BOARD_COLUMNS = 16
defc BOARD_ROWS = 11
defc BOARD_SIZE = BOARD_COLUMNS * BOARD_ROWS
defc BOARD_TOP = 2                  ; in tiles; each square is 2 by 2

; Clockwise, so that XOR with 2 turns one round.
defgroup { UP, RIGHT, DOWN, LEFT, DIRECTION_COUNT }
defc NO_DIRECTION = $ff

; What a square holds. From THING_BRICK on they are solid. A risen pop-up brick is never in a level.
defgroup {
    THING_NONE, THING_POP_UP, THING_LIGHT, THING_DARK
    THING_PINK, THING_BRICK, THING_DROP, THING_RISEN
}
defc THING_MASK = %00000111
defc SNAKE_BIT = 7                  ; set in a square that the snake lies on

; cells.png is a column of pictures: the eight things, and then these.
defc CELL_HEAD = 8                  ; plus the direction
defc CELL_TAIL = 12                 ; plus the direction
defc CELL_BODY = 16                 ; plus 4 times the direction in, plus the direction out
defc CELL_DEAD = 32                 ; plus the direction
defc CELL_WALL = 36                 ; plus the scene: how a plain brick looks there
defc CELL_PLATE = 41                ; frames a menu

defgroup { FATE_ALIVE, FATE_ESCAPED, FATE_BITTEN, FATE_TRAPPED, FATE_SHRUNK, FATE_ABORTED }

defc LEVEL_COUNT = 50
defc LEVELS_PER_SCENE = 10
defc LEVEL_NAME_SIZE = 16
defc START_LENGTH = 3
defc START_LIVES = 3
defc MAX_SPEED = 9

; A high score is its digits, two to a byte with the highest first, and then a name.
defc SCORE_SIZE = 3
defc NAME_LENGTH = 6
defc ENTRY_SIZE = SCORE_SIZE + NAME_LENGTH
defc ENTRY_COUNT = 5
defc SETTINGS_SIZE = DIRECTION_COUNT + 3 + ENTRY_COUNT * ENTRY_SIZE

; Where the art goes in video memory, in tiles.
defc FIRST_CHARACTER = ' '          ; font.png goes from the space to the underscore; ^ _ < > are arrows
defc TILE_FONT = 0
defc TILE_SPRITES = 64
defc TILE_CELLS = 72
defc TILE_TITLE = 160

; sprites.png
defc TILE_CORNERS = TILE_SPRITES    ; four of them
defc TILE_TONGUE = TILE_SPRITES + 4 ; plus the direction

; The two palettes differ only in the colour of text.
defc TEXT_COLOR = 1
defc YELLOW = %001111

; Each scene has its own colours from this one on: the floor, and three shades for the walls.
defc FIRST_SCENE_COLOR = 2
defc SCENE_COLOR_COUNT = 4

; A row takes about 1,550 cycles to send. Eight, with the sprites and the palette, fit in the 15,700
; of an NTSC vertical blank.
defc ROWS_PER_FRAME = 8
defc MAX_SPRITES = 4

; In a list of lines for draw_text.
defc HIGHLIGHT = $80                ; added to a row, for yellow
defc END_OF_TEXT = $ff

; In the order of the tables songs and effects. 0 stands for no request.
defgroup { SONG_TITLE = 1, SONG_PLAY, SONG_NONE, SONG_ESCAPED, SONG_DIED }
defgroup {
    EFFECT_MOVE = 1, EFFECT_CHOOSE, EFFECT_REFUSE, EFFECT_LIGHT
    EFFECT_DARK, EFFECT_PUSH, EFFECT_DROP
}
