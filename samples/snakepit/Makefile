# make         build/snakepit.sms
# make tiles   the tiles, maps and palette in data, from the images in art

VBLANK ?= vblank
TILES = $(VBLANK) tiles --console sms

.PHONY: all tiles clean

all: build/snakepit.sms

build/snakepit.sms: vblank.json $(wildcard src/*.asm src/*/*.asm data/*)
	$(VBLANK) build

# The first tiles are those that src/include/constants.asm gives.
tiles:
	$(TILES) art/font.png --tiles data/font.tiles
	$(TILES) art/sprites.png --tiles data/sprites.tiles
	$(TILES) art/cells.png --unique --flips --first-tile 72 --max-tiles 88 \
		--tiles data/cells.tiles --map data/cells.map --palette data/game.palette
	$(TILES) art/title.png --unique --flips --first-tile 160 --max-tiles 288 \
		--tiles data/title.tiles --map data/title.map

clean:
	rm -rf build
