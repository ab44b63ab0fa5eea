; The art, as `make tiles` leaves it.

font_tiles:
    binary "data/font.tiles"
sprite_tiles:
    binary "data/sprites.tiles"
sprite_tiles_end:

key_tiles:
    binary "data/key.tiles"
card_tiles:
    binary "data/letters.tiles"
card_tiles_end:

panel_tiles:
    binary "data/panel.tiles"
panel_tiles_end:

title_tiles:
    binary "data/title.tiles"
title_tiles_end:

key_map:
    binary "data/key.map"
card_maps:
    binary "data/letters.map"
panel_map:
    binary "data/panel.map"
title_map:
    binary "data/title.map"

title_colors:
    binary "data/title.palette"
card_colors:                        ; blue and grey
    binary "data/letters.palette"
sprite_colors:                      ; green and yellow
    binary "data/sprites.palette"

    assert card_tiles_end - key_tiles <= TILES_PER_SET * TILE_SIZE, "Too many card tiles."
    assert panel_tiles_end - panel_tiles <= PANEL_TILE_LIMIT * TILE_SIZE, "Too many panel tiles."
