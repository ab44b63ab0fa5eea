; The game's own numbers.

defc WORD_LENGTH = 5
defc MAX_GUESSES = 6
defc ALPHABET_SIZE = 26
defc NO_LETTER = 0                  ; letters are kept as capitals, in ASCII

defgroup { OUTCOME_OPEN, OUTCOME_WON, OUTCOME_LOST }

; What is known of a letter. A higher mark says more.
defgroup { MARK_NONE, MARK_GREY, MARK_YELLOW, MARK_GREEN }

; letters4x4.bmp is a column of cards: A to Z, and then these.
defgroup { CARD_EMPTY = ALPHABET_SIZE, CARD_TILTED, CARD_THIN, CARD_EDGE }
defc CARD_SIDE = 4                  ; in tiles
defc KEY_SIDE = 2

; Where the art goes in video memory, in tiles. The title's picture takes the place of all that
; follows the sprites. Cards and keys are there twice, in two sets of colours: see load_board_art.
defc FIRST_CHARACTER = ' '          ; font.png goes from the space to the underscore
defc TILE_FONT = 0
defc TILE_SPRITES = 64
defc TILE_PICTURE = 80
defc TILE_KEY = 140
defc TILE_CARDS = 144
defc PANEL_TILE_LIMIT = TILE_KEY - TILE_PICTURE
defc TILES_PER_SET = (TILE_LIMIT - TILE_KEY) / 2

; sprites.png
defc TILE_CORNERS = TILE_SPRITES    ; four of them
defc TILE_ARROW_UP = TILE_SPRITES + 4
defc TILE_ARROW_DOWN = TILE_SPRITES + 5
defc TILE_CONFETTI = TILE_SPRITES + 6 ; four frames

; A row takes about 1,550 cycles to send. Six, with the sprites and the palette, take about 14,500
; of the 15,700 in an NTSC vertical blank.
defc ROWS_PER_FRAME = 6
defc MAX_SPRITES = 44

defc END_OF_TEXT = $ff              ; ends a list of lines for draw_text

; In the order of the tables songs and effects. 0 stands for no request.
defgroup { SONG_TITLE = 1, SONG_NONE, SONG_WON, SONG_LOST }
defgroup { EFFECT_CYCLE = 1, EFFECT_ACCEPT, EFFECT_DELETE, EFFECT_REFUSE, EFFECT_START }
defc EFFECT_MARKS = EFFECT_START + 1 ; three of them: grey, yellow, green
