import type { Place } from '../hardware/memory';

/** The video chip's tables as they stand, in terms that fit both consoles. Looking is harmless. */
export interface Graphics {
  /** The 32 entries of palette memory. */
  palette(): PaletteEntry[];
  /** The 512 tiles that are mapped now, from address 0 of `vram`, in the console's tile format. */
  tiles(): Uint8Array;
  tilemap(): Tilemap;
  /** All 64, in table order. */
  sprites(): Sprite[];
  /** What drew a pixel of the picture, by the registers and banks that it was drawn with. */
  inspectPixel(x: number, y: number): PixelSource;
  /** Visits each run of video memory that decides what is on screen; none with the display off. */
  visitShown(visit: VideoVisitor): void;
}

export type VideoRole = 'tile' | 'map' | 'attribute' | 'sprite' | 'palette';

export type VideoVisitor = (place: Place, length: number, role: VideoRole) => void;

export interface PaletteEntry {
  /** The byte in palette memory. */
  readonly value: number;
  /** $RRGGBB. */
  readonly color: number;
  readonly place: Place;
}

export enum TileFlag {
  FlipX = 1,
  FlipY = 2,
  /** A map cell that covers sprites, or a sprite that goes behind the background. */
  Priority = 4,
}

/** Every name table side by side. The arrays hold one item for each cell, row by row. */
export interface Tilemap {
  readonly columns: number;
  readonly rows: number;
  /** The size of one name table, in cells. */
  readonly tableColumns: number;
  readonly tableRows: number;
  /** For people, such as `Vertical mirroring`; empty where there is no choice. */
  readonly layout: string;
  /** Indices into `Graphics.tiles()`. */
  readonly tiles: Uint16Array;
  /** The palette entry that each cell's colour 0 would be. */
  readonly paletteStarts: Uint8Array;
  readonly flags: Uint8Array;
  /** Addresses in `vram`. */
  readonly addresses: Uint16Array;
  /** Addresses in `vram` of the byte that picks each cell's palette. */
  readonly attributeAddresses: Uint16Array;
  /** The entry that colour 0 shows in every cell, or undefined if each palette has its own. */
  readonly sharedBackdrop: number | undefined;
  /** The parts of the map that the picture shows: more than one if the screen is split. */
  readonly windows: readonly ScrollWindow[];
}

/** In pixels. It wraps around the edges of the map. */
export interface ScrollWindow {
  readonly firstLine: number;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Sprite {
  readonly index: number;
  /** The top left pixel on screen. */
  readonly x: number;
  readonly y: number;
  /** The size on screen, which is twice the tiles' when sprites are doubled. */
  readonly width: number;
  readonly height: number;
  /** Indices into `Graphics.tiles()`, from the top, before flipping. */
  readonly tiles: readonly number[];
  readonly paletteStart: number;
  readonly flags: number;
  /** False when it is off screen, or past the end of the list. */
  readonly visible: boolean;
  /** The lines on which the limit of eight leaves it out. */
  readonly droppedLines: readonly number[];
  /** Its bytes in the sprite table. */
  readonly fields: readonly NamedPlace[];
}

export interface NamedPlace {
  readonly name: string;
  readonly place: Place;
  readonly value: number;
}

export interface PixelSource {
  readonly layer: 'backdrop' | 'background' | 'sprite';
  readonly sprite: number | undefined;
  /** The tile's number, and the first byte of its row that holds the pixel. */
  readonly tile: { readonly index: number; readonly place: Place } | undefined;
  /** The map entry and attribute, or the sprite's bytes. */
  readonly entry: readonly NamedPlace[];
  readonly paletteIndex: number;
  readonly paletteEntry: PaletteEntry;
}
