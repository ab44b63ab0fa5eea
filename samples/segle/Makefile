# make         build/segle.sms
# make tiles   the tiles, maps and palettes in data, from the images in art
# make words   data/words.asm, from SCOWL (on Debian: apt install scowl)

VBLANK ?= vblank
SCOWL ?= /usr/share/dict/scowl
TILES = $(VBLANK) tiles --console sms

.PHONY: all tiles words clean

all: build/segle.sms

build/segle.sms: vblank.json $(wildcard src/*.asm src/*/*.asm data/*)
	$(VBLANK) build

tiles:
	$(TILES) art/letters4x4.bmp --unique --flips \
		--tiles data/letters.tiles --map data/letters.map --palette data/letters.palette
	$(TILES) art/title.png --unique --flips \
		--tiles data/title.tiles --map data/title.map --palette data/title.palette
	$(TILES) art/panel.png --unique --flips --tiles data/panel.tiles --map data/panel.map
	$(TILES) art/key.png --tiles data/key.tiles --map data/key.map
	$(TILES) art/font.png --tiles data/font.tiles
	$(TILES) art/sprites.png --tiles data/sprites.tiles --palette data/sprites.palette

words:
	node words/make-words.mjs $(SCOWL) data/words.asm

clean:
	rm -rf build
