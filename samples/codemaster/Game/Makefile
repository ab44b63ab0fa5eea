# make game    ROM/CodeMaster.nes, for an emulator or a flash cartridge
# make prg     ROM/CodeMaster.prg, the program alone, for burning
# make tiles   the tile data in src/CHR, from the images in art
#
# Any asm6 will do: make game ASM6=/path/to/asm6

VBLANK ?= vblank
ASM6 ?= $(VBLANK) asm6
TILES = $(VBLANK) tiles --console nes

SOURCES = CodeMaster_Main.asm $(wildcard src/*.asm src/*/*.asm src/CHR/*)

.PHONY: game prg tiles clean

game: ROM/CodeMaster.nes

prg: ROM/CodeMaster.prg

ROM/CodeMaster.nes: $(SOURCES)
	mkdir -p ROM
	$(ASM6) CodeMaster_Main.asm $@

ROM/CodeMaster.prg: $(SOURCES)
	mkdir -p ROM
	$(ASM6) -dPRG_ONLY CodeMaster_Main.asm $@

# The order of the parts is the one that src/tiles.asm describes. dd pads each pattern table to 4 KiB.
tiles:
	mkdir -p ROM
	$(TILES) art/font.png --tiles ROM/font.chr
	$(TILES) art/sprites.png --tiles ROM/sprites.chr
	$(TILES) art/panel.png --tiles ROM/panel.chr
	$(TILES) art/pieces.png --tiles ROM/pieces.chr --block 2x2
	$(TILES) art/title.png --tiles ROM/title.chr --unique --first-tile 64 --max-tiles 192 \
		--map src/CHR/title.map --attributes src/CHR/title.attributes
	$(TILES) art/board.png --tiles ROM/board.chr --unique --first-tile 160 --max-tiles 96 \
		--map src/CHR/board.map --attributes src/CHR/board.attributes
	cat ROM/font.chr ROM/title.chr > ROM/table0.chr
	cat ROM/font.chr ROM/sprites.chr ROM/panel.chr ROM/pieces.chr ROM/board.chr > ROM/table1.chr
	dd if=ROM/table0.chr bs=4096 conv=sync > src/CHR/Code_Master_CHR.CHR
	dd if=ROM/table1.chr bs=4096 conv=sync >> src/CHR/Code_Master_CHR.CHR

clean:
	rm -rf ROM
