; The art, as `make tiles` leaves it.

    include "src/include/common.asm"

    public font_tiles, cell_tiles_end, title_tiles, title_tiles_end, cell_maps, title_map
    public game_colors

    section BANK_03
    org SLOT_2

font_tiles:
    binary "data/font.tiles"
    binary "data/sprites.tiles"
    binary "data/cells.tiles"
cell_tiles_end:

title_tiles:
    binary "data/title.tiles"
title_tiles_end:

cell_maps:
    binary "data/cells.map"
title_map:
    binary "data/title.map"
game_colors:
    binary "data/game.palette"
