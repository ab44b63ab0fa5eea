import type { Region } from '../../../hardware/console';
import { NES_COLOR_COUNT, nesColor } from '../../../hardware/nes/palette';
import type { Picture } from '../../machine';
import type { Stateful, StateStream } from '../../state';
import { PICTURE_HEIGHT, PICTURE_WIDTH } from '../timing';
import { Mask, paletteOffset } from './bits';

const PALETTE_SIZE = 32;
const EMPHASIS_COUNT = 8;
const COLOR_BITS = Mask.Greyscale | Mask.Emphasis;

/** The palette, and the picture. A pixel is a palette value with the emphasis bits above it. */
export class Screen implements Picture, Stateful {
  readonly width = PICTURE_WIDTH;
  readonly height = PICTURE_HEIGHT;
  readonly pixels = new Uint16Array(PICTURE_WIDTH * PICTURE_HEIGHT);
  readonly colors: Uint32Array;
  /** The same memory as `pixels`, for drawing two at a time. */
  readonly pixelPairs = new Int32Array(this.pixels.buffer);
  readonly palette = new Uint8Array(PALETTE_SIZE);

  /** The pair of pixels for each byte of a packed background row. */
  private readonly pairs = new Int32Array(256);
  private pairsAreStale = true;
  private colorBits = 0;
  private valueMask = 0x3f;
  private emphasis = 0;

  constructor(region: Region) {
    this.colors = makeColors(region);
  }

  readPalette(address: number): number {
    return this.palette[paletteOffset(address)] & this.valueMask;
  }

  writePalette(address: number, value: number): void {
    const offset = paletteOffset(address);
    this.pairsAreStale ||= offset < 0x10 && this.palette[offset] !== (value & 0x3f);
    this.palette[offset] = value & 0x3f;
  }

  setMask(mask: number): void {
    this.pairsAreStale ||= (mask & COLOR_BITS) !== this.colorBits;
    this.colorBits = mask & COLOR_BITS;
    this.valueMask = mask & Mask.Greyscale ? 0x30 : 0x3f;
    this.emphasis = (mask & Mask.Emphasis) << 1;
  }

  pixelOf(paletteOffset: number): number {
    return (this.palette[paletteOffset] & this.valueMask) | this.emphasis;
  }

  backgroundPairs(): Int32Array {
    if (this.pairsAreStale) {
      this.rebuildPairs();
    }
    return this.pairs;
  }

  transferState(state: StateStream): void {
    state.array('palette', this.palette);
    state.array('pixels', this.pixels);
    this.pairsAreStale ||= state.loading;
  }

  private rebuildPairs(): void {
    for (let left = 0; left < 16; left++) {
      const leftPixel = this.pixelOf(left & 3 ? left : 0);
      for (let right = 0; right < 16; right++) {
        this.pairs[(left << 4) | right] = leftPixel | (this.pixelOf(right & 3 ? right : 0) << 16);
      }
    }
    this.pairsAreStale = false;
  }
}

function makeColors(region: Region): Uint32Array {
  return Uint32Array.from({ length: NES_COLOR_COUNT * EMPHASIS_COUNT }, (_, pixel) => {
    const bits = pixel >> 6;
    // The PAL chip has the red and green emphasis bits the other way round.
    const emphasis = region === 'pal' ? (bits & 4) | ((bits & 1) << 1) | ((bits >> 1) & 1) : bits;
    const color = nesColor(pixel & 0x3f, emphasis);
    return 0xff000000 | ((color & 0xff) << 16) | (color & 0xff00) | (color >> 16);
  });
}
