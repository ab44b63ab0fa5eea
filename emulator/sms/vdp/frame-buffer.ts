import { smsColors } from '../../../hardware/sms/palette';
import type { Picture } from '../../machine';
import { opaqueWord } from '../../picture';
import type { Stateful, StateStream } from '../../state';
import { Line, TALLEST_PICTURE } from './timing';

export const PALETTE_SIZE = 32;

export const FRAME_SIZE = Line.Pixels * TALLEST_PICTURE;

/** The bits of a pixel. Unless it is `Fixed`, its low five are an entry of palette memory. */
export enum Pixel {
  EntryMask = 0x1f,
  /** Part of a tile that covers sprites. It has no bearing on the colour. */
  Priority = 0x20,
  /** In a half-drawn picture, one left from the previous frame, which had its own palette. */
  Previous = 0x40,
  /** Its low six bits are the colour itself. */
  Fixed = 0x80,
}

const opaqueColors = Uint32Array.from(smsColors, opaqueWord);

/**
 * The picture, as entries of palette memory, so that drawing needs no look-up for each pixel. When
 * an entry changes in the middle of a frame, the pixels drawn so far are first given fixed colours.
 */
export class FrameBuffer implements Stateful {
  /** As this frame and the previous one last had them. */
  private readonly palette = new Uint8Array(PALETTE_SIZE);
  private readonly previousPalette = new Uint8Array(PALETTE_SIZE);
  /** How many pixels of this frame have been fixed. */
  private fixedCount = 0;

  private readonly halfDrawn = new Uint8Array(FRAME_SIZE);
  private readonly colors = new Uint32Array(256);

  constructor(private readonly pixels: Uint8Array) {
    this.colors.set(opaqueColors, Pixel.Fixed);
    this.colors.set(opaqueColors, Pixel.Fixed | Pixel.Previous);
  }

  startFrame(palette: Uint8Array): void {
    this.previousPalette.set(this.palette);
    this.palette.set(palette);
    this.fixedCount = 0;
  }

  /** Changes an entry for all but the first `drawnCount` pixels of the frame. */
  changeColor(entry: number, color: number, drawnCount: number): void {
    fixColors(this.pixels, this.palette, this.fixedCount, drawnCount);
    this.fixedCount = drawnCount;
    this.palette[entry] = color;
  }

  picture(height: number, drawnCount: number): Picture {
    const { colors, halfDrawn } = this;
    for (let pixel = 0; pixel < Pixel.Previous; pixel++) {
      colors[pixel] = opaqueColors[this.palette[pixel & Pixel.EntryMask]];
      colors[pixel | Pixel.Previous] = opaqueColors[this.previousPalette[pixel & Pixel.EntryMask]];
    }
    if (drawnCount >= height * Line.Pixels) {
      return { width: Line.Pixels, height, pixels: this.pixels, colors };
    }
    halfDrawn.set(this.pixels);
    for (let index = drawnCount; index < FRAME_SIZE; index++) {
      halfDrawn[index] |= Pixel.Previous;
    }
    return { width: Line.Pixels, height, pixels: halfDrawn, colors };
  }

  /** The colour, `--BBGGRR`, in which the pixel at an index was drawn. */
  colorAt(index: number, drawnCount: number): number {
    const pixel = this.pixels[index];
    const palette = index < drawnCount ? this.palette : this.previousPalette;
    return pixel & Pixel.Fixed ? pixel & 0x3f : palette[pixel & Pixel.EntryMask];
  }

  transferState(state: StateStream): void {
    state.array('pixels', this.pixels);
    state.array('palette', this.palette);
    state.array('previousPalette', this.previousPalette);
    this.fixedCount = state.integer('fixedCount', this.fixedCount, [0, FRAME_SIZE]);
  }
}

function fixColors(pixels: Uint8Array, palette: Uint8Array, start: number, end: number): void {
  for (let index = start; index < end; index++) {
    pixels[index] = Pixel.Fixed | palette[pixels[index] & Pixel.EntryMask];
  }
}
