import { smsColors } from '../../../hardware/sms/palette';
import type { Stateful, StateStream } from '../../state';
import { Line, TALLEST_PICTURE } from './timing';

export const PALETTE_SIZE = 32;

/** The bits of a pixel. Unless it is `Fixed`, its low five are an entry of palette memory. */
export enum Pixel {
  EntryMask = 0x1f,
  /** Part of a tile that covers sprites. It has no bearing on the colour. */
  Priority = 0x20,
  /** Which of the two palettes it belongs to. Frames use them in turn. */
  OddFrame = 0x40,
  /** Its low six bits are the colour itself. */
  Fixed = 0x80,
}

const opaqueColors = Uint32Array.from(
  smsColors,
  (color) => 0xff000000 | ((color & 0xff) << 16) | (color & 0xff00) | (color >> 16),
);

/**
 * The picture, as entries of palette memory, so that drawing needs no look-up for each pixel.
 *
 * The previous frame keeps its own copy of the palette. When an entry changes in the middle of a
 * frame, the pixels drawn so far are first turned into fixed colours.
 */
export class FrameBuffer implements Stateful {
  readonly pixels = new Uint8Array(Line.Pixels * TALLEST_PICTURE).fill(Pixel.Fixed);
  readonly colors = new Uint32Array(256);
  /** `Pixel.OddFrame` or 0, for every pixel of the frame being drawn. */
  parity = 0;

  /** Indexed by pixel, with `Pixel.Priority` clear. */
  private readonly palettes = new Uint8Array(Pixel.Fixed);
  /** How many pixels of this frame have been fixed. */
  private fixedCount = 0;

  constructor() {
    this.colors.fill(opaqueColors[0]).set(opaqueColors, Pixel.Fixed);
  }

  startFrame(palette: Uint8Array): void {
    this.parity ^= Pixel.OddFrame;
    this.fixedCount = 0;
    for (let entry = 0; entry < PALETTE_SIZE; entry++) {
      this.setColor(this.parity | entry, palette[entry]);
    }
  }

  /** Changes an entry for all but the first `drawnCount` pixels of the frame. */
  changeColor(entry: number, color: number, drawnCount: number): void {
    const { pixels, palettes } = this;
    for (let index = this.fixedCount; index < drawnCount; index++) {
      pixels[index] = Pixel.Fixed | palettes[pixels[index] & (Pixel.OddFrame | Pixel.EntryMask)];
    }
    this.fixedCount = drawnCount;
    this.setColor(this.parity | entry, color);
  }

  /** The colour, `--BBGGRR`, in which a pixel was drawn. */
  colorAt(x: number, y: number): number {
    const pixel = this.pixels[y * Line.Pixels + x];
    return pixel & Pixel.Fixed ? pixel & 0x3f : this.palettes[pixel & ~Pixel.Priority];
  }

  transferState(state: StateStream): void {
    state.array('pixels', this.pixels);
    state.array('palettes', this.palettes);
    this.parity = state.integer('parity', this.parity);
    this.fixedCount = state.integer('fixedCount', this.fixedCount);
    if (state.loading) {
      for (let entry = 0; entry < PALETTE_SIZE; entry++) {
        this.setColor(entry, this.palettes[entry]);
        this.setColor(Pixel.OddFrame | entry, this.palettes[Pixel.OddFrame | entry]);
      }
    }
  }

  private setColor(pixel: number, color: number): void {
    this.palettes[pixel] = color;
    this.colors[pixel] = this.colors[pixel | Pixel.Priority] = opaqueColors[color];
  }
}
