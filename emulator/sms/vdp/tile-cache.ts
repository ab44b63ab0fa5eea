export const VRAM_SIZE = 0x4000;

export enum Tile {
  Bytes = 32,
  RowBytes = 4,
  Count = 512,
}

/** The bits of an entry of the name table. */
export enum MapEntry {
  TileMask = 0x1ff,
  FlipX = 0x200,
  FlipY = 0x400,
  SecondPalette = 0x800,
  Priority = 0x1000,
}

enum Layout {
  /** Where the mirrored tiles start. */
  Mirrored = Tile.Count * 16,
}

/** For each four bits of a plane, four pixels of a byte each, with the leftmost in the low byte. */
const forwards = Int32Array.from({ length: 16 }, (_, bits) => spread(bits, [3, 2, 1, 0]));
const backwards = Int32Array.from({ length: 16 }, (_, bits) => spread(bits, [0, 1, 2, 3]));

/** Video memory with its bit planes decoded, so that drawing can move four pixels at a time. */
export class TileCache {
  /**
   * Two words for each row of each tile, and then all of them again mirrored. So the tile and X flip
   * of a map entry index it together.
   */
  readonly words = new Int32Array(2 * Layout.Mirrored);

  constructor(private readonly vram: Uint8Array) {}

  /** Decodes the row that holds the byte at `address`. */
  update(address: number): void {
    const { vram, words } = this;
    const start = address & ~3;
    let left = 0;
    let right = 0;
    let mirroredLeft = 0;
    let mirroredRight = 0;
    for (let plane = 0; plane < 4; plane++) {
      const bits = vram[start + plane];
      left |= forwards[bits >> 4] << plane;
      right |= forwards[bits & 15] << plane;
      mirroredLeft |= backwards[bits & 15] << plane;
      mirroredRight |= backwards[bits >> 4] << plane;
    }
    const index = start >> 1;
    words[index] = left;
    words[index + 1] = right;
    words[Layout.Mirrored + index] = mirroredLeft;
    words[Layout.Mirrored + index + 1] = mirroredRight;
  }

  rebuild(): void {
    for (let address = 0; address < VRAM_SIZE; address += Tile.RowBytes) {
      this.update(address);
    }
  }

  /** The colour, 0 to 15, of a pixel. `tileRow` is the tile's number times 8, plus the row. */
  colorAt(tileRow: number, x: number): number {
    return (this.words[tileRow * 2 + (x >> 2)] >> ((x & 3) * 8)) & 0x0f;
  }
}

function spread(bits: number, order: number[]): number {
  return order.reduce((word, bit, pixel) => word | (((bits >> bit) & 1) << (pixel * 8)), 0);
}
