/** The bits of the PPU's registers, and the layout of its memories. */
import { PICTURE_WIDTH } from '../timing';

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
/** From a row's byte in a tile's low plane to its byte in the high plane. */
export const HIGH_PLANE = 8;

export function spriteHeight(control: number): number {
  return control & Control.TallSprites ? 16 : 8;
}

/** The first X at which a layer shows, which is the picture's width if it is off. */
export function firstShownPixel(mask: number, layer: Mask.Background | Mask.Sprites): number {
  if (!(mask & layer)) {
    return PICTURE_WIDTH;
  }
  return mask & (layer === Mask.Sprites ? Mask.SpritesLeft : Mask.BackgroundLeft) ? 0 : 8;
}

/** Colour 0 of each sprite palette is the same cell as that of the background palette. */
export function paletteOffset(address: number): number {
  return address & (address & 3 ? 0x1f : 0x0f);
}
