; Where the images of the art folder are in the two pattern tables, which `make tiles` fills.
;
;   Table 0, the title:     font, title
;   Table 1, all the rest:  font, sprites, panel, pieces, board

; font.png has the 64 characters from the space to the underscore, with arrows in four of them.
FIRST_CHARACTER      = $20
TILE_BLANK           = 0

; sprites.png
TILE_POINTER         = 64
TILE_CURSOR          = 65
TILE_LIGHT_EXACT     = 66
TILE_LIGHT_MISPLACED = 67
TILE_LIGHT_MISS      = 68
TILE_LETTER_P        = 69
TILE_LETTER_X        = 70
TILE_EYE_OPEN        = 71
TILE_EYE_SHUT        = 72
TILE_EYE_LAUGHING    = 73
TILE_EYE_DAZED       = 74
TILE_SPARKLE         = 76           ; four frames

; panel.png has three rows of four tiles: a panel's left, middle and right, and a piece of wall.
TILE_PANEL_TOP       = 80
TILE_PANEL_MIDDLE    = 84
TILE_PANEL_BOTTOM    = 88
TILE_WALL            = 83

; pieces.png has pictures of 2 by 2 tiles. The eight symbols come first.
TILE_FIRST_PIECE     = 92
PIECE_DIGITS         = 8
PIECE_ASTERISK       = 14
PIECE_LOCK           = 15
PIECE_SOCKET         = 16
