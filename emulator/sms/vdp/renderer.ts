import type { FrameBuffer } from './frame-buffer';
import { Palette, Screen, type VdpRegisters } from './registers';
import { slotTileRow, slotX, SpriteTable, type SpriteUnit } from './sprite-unit';
import { MapEntry, type TileCache } from './tile-cache';
import { Line } from './timing';

/** Masks and factors for working on the four pixels of a word at once. */
enum Each {
  One = 0x01010101,
  Color = 0x0f0f0f0f,
  Bit4 = 0x10101010,
}

/** Room beside the line, so that tiles and sprites can hang over its ends unclipped. */
enum Margin {
  Left = 8,
  Right = 16,
}

/** Draws mode 4, any part of a line at a time, from the registers and memory as they then are. */
export class Renderer {
  private readonly scratch = new Uint8Array(Margin.Left + Line.Pixels + Margin.Right);
  private readonly view = new DataView(this.scratch.buffer);
  private readonly wholeLine = this.scratch.subarray(Margin.Left, Margin.Left + Line.Pixels);
  private readonly mapEntries: Uint16Array;
  private readonly tileWords: Int32Array;

  constructor(
    vram: Uint8Array,
    tiles: TileCache,
    private readonly registers: VdpRegisters,
    private readonly sprites: SpriteUnit,
    private readonly frame: FrameBuffer,
  ) {
    this.mapEntries = new Uint16Array(vram.buffer);
    this.tileWords = tiles.words;
  }

  /** Draws a line's pixels from `from` up to `to`, with the scroll that was latched for it. */
  draw(line: number, from: number, to: number, scrollX: number, scrollY: number): void {
    const { registers, frame, wholeLine } = this;
    const backdrop = registers.backdrop | frame.parity;
    const start = line * Line.Pixels;
    if (!registers.drawing) {
      frame.pixels.fill(backdrop, start + from, start + to);
      return;
    }
    // The pixels that fine scroll uncovers belong to no column.
    this.fillLeftEdge(backdrop);
    this.drawBackground(line, from, to, scrollX, scrollY);
    this.drawSprites(line, from, to);
    if (registers.masksLeftColumn) {
      this.fillLeftEdge(backdrop);
    }
    if (to - from === Line.Pixels) {
      frame.pixels.set(wholeLine, start);
    } else {
      const pixels = frame.pixels;
      for (let x = from; x < to; x++) {
        pixels[start + x] = wholeLine[x];
      }
    }
  }

  private fillLeftEdge(pixel: number): void {
    const word = Math.imul(pixel, Each.One);
    this.view.setInt32(Margin.Left, word, true);
    this.view.setInt32(Margin.Left + 4, word, true);
  }

  private drawBackground(
    line: number,
    from: number,
    to: number,
    scrollX: number,
    scrollY: number,
  ): void {
    const fineScroll = scrollX & 7;
    const first = Math.max(0, (from - fineScroll) >> 3);
    const end = (to - fineScroll + 7) >> 3;
    const firstLocked = this.registers.locksRightColumns ? Screen.FirstLockedColumn : end;
    this.drawColumns(first, Math.min(end, firstLocked), scrollX, line + scrollY);
    if (end > firstLocked) {
      this.drawColumns(Math.max(first, firstLocked), end, scrollX, line);
    }
  }

  private drawColumns(first: number, end: number, scrollX: number, unwrappedY: number): void {
    const { view, mapEntries, tileWords, registers } = this;
    const y = unwrappedY % (registers.mapRows * 8);
    const mapRow = (registers.nameTable >> 1) + (y >> 3) * Screen.Columns;
    const rowOffset = (y & 7) << 1;
    const coarseScroll = scrollX >> 3;
    const parity = this.frame.parity;
    let position = Margin.Left + (scrollX & 7) + first * 8;
    for (let column = first; column < end; column++) {
      const entry = mapEntries[mapRow + ((column - coarseScroll) & (Screen.Columns - 1))];
      const flipY = ((entry << 21) >> 31) & 14;
      const index = ((entry & (MapEntry.TileMask | MapEntry.FlipX)) << 4) | (rowOffset ^ flipY);
      // The palette and priority bits of an entry lie in the same order as those of a pixel.
      const attributes = Math.imul(((entry >> 7) & 0x30) | parity, Each.One);
      view.setInt32(position, tileWords[index] | attributes, true);
      view.setInt32(position + 4, tileWords[index + 1] | attributes, true);
      position += 8;
    }
  }

  /** From the last to the first, which wins. */
  private drawSprites(line: number, from: number, to: number): void {
    const { tileWords } = this;
    const { slots, slotCounts, zoom } = this.sprites;
    for (let number = slotCounts[line] - 1; number >= 0; number--) {
      const slot = slots[line * SpriteTable.PerLine + number];
      const x = slotX(slot);
      if (x < to && x + (8 << zoom) > from) {
        const index = slotTileRow(slot) * 2;
        if (zoom === 0) {
          this.overlay(x, tileWords[index]);
          this.overlay(x + 4, tileWords[index + 1]);
        } else {
          this.overlayDoubled(x, tileWords[index]);
          this.overlayDoubled(x + 8, tileWords[index + 1]);
        }
      }
    }
  }

  private overlayDoubled(x: number, colors: number): void {
    this.overlay(x, doubled(colors));
    this.overlay(x + 4, doubled(colors >> 16));
  }

  /** Lays four sprite pixels over the line, but for the clear ones and those that a tile covers. */
  private overlay(x: number, colors: number): void {
    const under = this.view.getInt32(Margin.Left + x, true);
    // Adding 15 to a colour carries into bit 4 unless it is 0. Priority is the bit above that.
    const covered = ((under & Each.Color) + Each.Color) & (under >> 1);
    const shown = (colors + Each.Color) & ~covered & Each.Bit4;
    const mask = Math.imul(shown >> 4, 0xff);
    const pixels = colors | Math.imul(Palette.Second | this.frame.parity, Each.One);
    this.view.setInt32(Margin.Left + x, (under & ~mask) | (pixels & mask), true);
  }
}

/** The first two pixels of a word, each twice. */
function doubled(colors: number): number {
  return Math.imul((colors & 0xff) | ((colors & 0xff00) << 8), 0x0101);
}
