/** The bits of the PPU's registers, and the packed form in which rows of pixels travel. */

export enum Control {
  Nametable = 0x03,
  StepDown = 0x04,
  SpriteTable = 0x08,
  BackgroundTable = 0x10,
  TallSprites = 0x20,
  Nmi = 0x80,
}

export enum Mask {
  Greyscale = 0x01,
  BackgroundLeft = 0x02,
  SpritesLeft = 0x04,
  Background = 0x08,
  Sprites = 0x10,
  Rendering = 0x18,
  Emphasis = 0xe0,
}

export enum PpuStatus {
  Overflow = 0x20,
  SpriteZeroHit = 0x40,
  VerticalBlank = 0x80,
}

export enum SpriteAttribute {
  Palette = 0x03,
  Behind = 0x20,
  FlipX = 0x40,
  FlipY = 0x80,
  /** OAM has no cells for the other three bits. */
  Stored = 0xe3,
}

export const PALETTE_START = 0x3f00;
export const SPRITE_PALETTES = 0x10;

export function spriteHeight(control: number): number {
  return control & Control.TallSprites ? 16 : 8;
}

/** Colour 0 of each sprite palette is the same cell as that of the background palette. */
export function paletteOffset(address: number): number {
  return address & (address & 3 ? 0x1f : 0x0f);
}

/**
 * A row of eight pixels is one 32-bit word, with the leftmost pixel in the top four bits: two of
 * palette, then two of pattern. This spreads the bits of a pattern byte out to that form. Its
 * second half gives the row flipped.
 */
export const SPREAD_BITS = Int32Array.from({ length: 512 }, (_, index) => {
  let row = 0;
  for (let bit = 0; bit < 8; bit++) {
    row |= ((index >> bit) & 1) << (4 * (index < 256 ? bit : 7 - bit));
  }
  return row;
});

/** Times a palette number, this puts it in every pixel of a row. */
export const EVERY_PALETTE_FIELD = 0x44444444;
