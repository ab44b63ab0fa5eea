import type { Region } from '../../../hardware/console';
import { NES_COLOR_COUNT, nesColor, nesColors } from '../../../hardware/nes/palette';
import type { Picture } from '../../machine';
import { opaqueWord } from '../../picture';
import type { Stateful, StateStream } from '../../state';
import { PICTURE_HEIGHT, PICTURE_WIDTH } from '../timing';
import { Mask, paletteOffset, SPRITE_PALETTES } from './bits';

const PALETTE_SIZE = 32;
const EMPHASIS_COUNT = 8;
const COLOR_BITS = Mask.Greyscale | Mask.Emphasis;
const PIXEL_COUNT = PICTURE_WIDTH * PICTURE_HEIGHT;
const STRIP_WIDTH = PICTURE_WIDTH + 8;
const ALL_PALETTES = 0b1111;

/** The palette, and the picture. A pixel is a palette value with the emphasis bits above it. */
export class Screen implements Stateful {
  /** The picture, and after it the strip. */
  readonly pixels = new Uint16Array(PIXEL_COUNT + STRIP_WIDTH);
  /**
   * Room to draw a line's tiles before they are scrolled into place. Each item is four pixels. They
   * are only ever copied, and no four pixels spell a NaN, so their bits survive being a float.
   */
  private readonly strip = new Float64Array(this.pixels.buffer, 2 * PIXEL_COUNT);
  /** For each tile of the strip, a bit for each pixel that is not clear. */
  private readonly opaque = new Uint8Array(STRIP_WIDTH / 8);
  readonly palette = new Uint8Array(PALETTE_SIZE);
  readonly picture: Picture;

  /** Four pixels, by palette number, then four bits of the high plane, then four of the low. */
  private readonly quads = new Float64Array(4 * 256);
  private readonly quadHalves = new Int32Array(this.quads.buffer);
  private readonly pairs = new Int32Array(16);
  /** A bit for each background palette whose quads are out of date. */
  private stalePalettes = ALL_PALETTES;
  private colorBits = 0;
  private valueMask = 0x3f;
  private emphasis = 0;

  constructor(region: Region) {
    const pixels = this.pixels.subarray(0, PIXEL_COUNT);
    const colors = makeColors(region);
    this.picture = { width: PICTURE_WIDTH, height: PICTURE_HEIGHT, pixels, colors };
  }

  /** Whether every entry that a tile or sprite can use looks like the backdrop. */
  get isOneColor(): boolean {
    const { palette } = this;
    for (let entry = 1; entry < PALETTE_SIZE; entry++) {
      if (entry & 3 && nesColors[palette[entry]] !== nesColors[palette[0]]) {
        return false;
      }
    }
    return true;
  }

  readPalette(address: number): number {
    return this.palette[paletteOffset(address)] & this.valueMask;
  }

  writePalette(address: number, value: number): void {
    const offset = paletteOffset(address);
    if (offset < SPRITE_PALETTES && this.palette[offset] !== (value & 0x3f)) {
      this.stalePalettes |= offset === 0 ? ALL_PALETTES : 1 << (offset >> 2);
    }
    this.palette[offset] = value & 0x3f;
  }

  setMask(mask: number): void {
    if ((mask & COLOR_BITS) !== this.colorBits) {
      this.stalePalettes = ALL_PALETTES;
    }
    this.colorBits = mask & COLOR_BITS;
    this.valueMask = mask & Mask.Greyscale ? 0x30 : 0x3f;
    this.emphasis = (mask & Mask.Emphasis) << 1;
  }

  pixelOf(entry: number): number {
    return (this.palette[entry] & this.valueMask) | this.emphasis;
  }

  /** Paints a line from `start` up to `end` with one palette entry. */
  fill(line: number, start: number, end: number, entry: number): void {
    const { pixels } = this;
    const pixel = this.pixelOf(entry);
    const lineStart = line * PICTURE_WIDTH;
    if (end - start > 8) {
      pixels.fill(pixel, lineStart + start, lineStart + end);
      return;
    }
    for (let x = start; x < end; x++) {
      pixels[lineStart + x] = pixel;
    }
  }

  /** Copies the strip, but for its first `fineX` pixels, to a line from `start` up to `end`. */
  showStrip(line: number, start: number, end: number, fineX: number): void {
    const source = PIXEL_COUNT + fineX;
    this.pixels.copyWithin(line * PICTURE_WIDTH + start, source, source + end - start);
  }

  /** Draws a row of a background tile in the strip. `updateQuads` must come first. */
  drawTile(column: number, low: number, high: number, palette: number): void {
    const { strip, quads } = this;
    this.opaque[column] = low | high;
    strip[column << 1] = quads[(palette << 8) | (high & 0xf0) | (low >> 4)];
    strip[(column << 1) | 1] = quads[(palette << 8) | ((high & 0x0f) << 4) | (low & 0x0f)];
  }

  isStripOpaqueAt(x: number): boolean {
    return ((this.opaque[x >> 3] << (x & 7)) & 0x80) !== 0;
  }

  updateQuads(): void {
    while (this.stalePalettes !== 0) {
      const palette = 31 - Math.clz32(this.stalePalettes);
      this.rebuildQuads(palette);
      this.stalePalettes ^= 1 << palette;
    }
  }

  transferState(state: StateStream): void {
    state.array('palette', this.palette);
    state.array('pixels', this.picture.pixels);
    if (state.loading) {
      this.stalePalettes = ALL_PALETTES;
    }
  }

  private rebuildQuads(palette: number): void {
    const { pairs, quadHalves } = this;
    for (let bits = 0; bits < pairs.length; bits++) {
      const left = ((bits >> 2) & 2) | ((bits >> 1) & 1);
      const right = ((bits >> 1) & 2) | (bits & 1);
      const leftPixel = this.pixelOf(left === 0 ? 0 : 4 * palette + left);
      pairs[bits] = leftPixel | (this.pixelOf(right === 0 ? 0 : 4 * palette + right) << 16);
    }
    for (let bits = 0; bits < 256; bits++) {
      const first = 2 * (256 * palette + bits);
      quadHalves[first] = pairs[((bits >> 4) & 0x0c) | ((bits >> 2) & 3)];
      quadHalves[first + 1] = pairs[((bits >> 2) & 0x0c) | (bits & 3)];
    }
  }
}

function makeColors(region: Region): Uint32Array {
  return Uint32Array.from({ length: NES_COLOR_COUNT * EMPHASIS_COUNT }, (_, pixel) => {
    const bits = pixel >> 6;
    // The PAL chip has the red and green emphasis bits the other way round.
    const emphasis = region === 'pal' ? (bits & 4) | ((bits & 1) << 1) | ((bits >> 1) & 1) : bits;
    return opaqueWord(nesColor(pixel & 0x3f, emphasis));
  });
}
