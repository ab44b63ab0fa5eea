import type { Stateful, StateStream } from '../../state';
import type { VdpRegisters } from './registers';
import { opaqueBits } from './tiles';
import { TALLEST_PICTURE } from './timing';

export enum SpriteTable {
  Count = 64,
  Size = 256,
  /** Where the pairs of X and tile start. */
  Pairs = 128,
  /** In a picture of 192 lines, this Y ends the list. */
  EndMarker = 0xd0,
  PerLine = 8,
}

/** The row of `SpriteUnit.slots` that all the lines outside the picture share. */
export const BORDER_ROW = TALLEST_PICTURE;

/** A slot packs what the VDP fetched of one sprite for one line. */
function packSlot(index: number, x: number, tileRow: number): number {
  return (x << 18) | (index << 12) | tileRow;
}

export function slotX(slot: number): number {
  return slot >> 18;
}

export function slotIndex(slot: number): number {
  return (slot >> 12) & 0x3f;
}

/** The tile's number times 8, plus the row. */
export function slotTileRow(slot: number): number {
  return slot & 0xfff;
}

/** How many sprites come before the end of the list. */
export function listLength(vram: Uint8Array, registers: VdpRegisters): number {
  if (registers.height !== 192) {
    return SpriteTable.Count;
  }
  const table = registers.spriteTable;
  let length = 0;
  while (length < SpriteTable.Count && vram[table + length] !== SpriteTable.EndMarker) {
    length++;
  }
  return length;
}

/** Chooses the eight sprites of each line, and finds where they collide. */
export class SpriteUnit implements Stateful {
  /** Eight for each line of the picture. They are kept after it, to tell what drew a pixel. */
  readonly slots = new Int32Array((BORDER_ROW + 1) * SpriteTable.PerLine);
  readonly slotCounts = new Uint8Array(BORDER_ROW + 1);
  /** `spriteZoom` as the current line began. */
  zoom = 0;

  // The sprites that touch each value of the V counter. They are sorted again only after a change.
  private readonly candidates = new Uint8Array(256 * SpriteTable.PerLine);
  private readonly candidateCounts = new Uint8Array(256);
  private sorted = false;
  private readonly tileRows: Int32Array;

  constructor(
    private readonly vram: Uint8Array,
    private readonly registers: VdpRegisters,
  ) {
    this.tileRows = new Int32Array(vram.buffer);
  }

  /** To be called when a Y changes, or a register that says how to read them. */
  invalidate(): void {
    this.sorted = false;
  }

  /** Fills a row of slots for the line that the V counter names. True if a ninth did not fit. */
  select(row: number, vCounter: number): boolean {
    if (!this.sorted) {
      this.sortIntoLines();
    }
    const { vram, registers } = this;
    const wanted = this.candidateCounts[vCounter];
    const count = Math.min(wanted, SpriteTable.PerLine);
    this.slotCounts[row] = count;
    this.zoom = registers.spriteZoom;
    for (let slot = 0; slot < count; slot++) {
      const table = registers.spriteTable;
      const index = this.candidates[vCounter * SpriteTable.PerLine + slot];
      const pair = table + SpriteTable.Pairs + 2 * index;
      const spriteRow = ((vCounter - 1 - vram[table + index]) & 0xff) >> this.zoom;
      const tileRow = registers.spriteTile(vram[pair + 1]) * 8 + spriteRow;
      const x = vram[pair] - registers.spriteShift;
      this.slots[row * SpriteTable.PerLine + slot] = packSlot(index, x, tileRow);
    }
    return wanted > count;
  }

  /** Whether two of a row's sprites are both opaque at a pixel from `from` up to `to`. */
  collide(row: number, from: number, to: number): boolean {
    const slots = this.slots;
    const start = row * SpriteTable.PerLine;
    const end = start + this.slotCounts[row];
    const width = 8 << this.zoom;
    for (let first = start; first < end - 1; first++) {
      for (let second = first + 1; second < end; second++) {
        const near = Math.abs(slotX(slots[first]) - slotX(slots[second])) < width;
        if (near && this.overlap(slots[first], slots[second], from, to)) {
          return true;
        }
      }
    }
    return false;
  }

  transferState(state: StateStream): void {
    state.array('slots', this.slots);
    state.array('slotCounts', this.slotCounts);
    this.zoom = state.integer('zoom', this.zoom, [0, 1]);
    if (state.loading) {
      this.invalidate();
    }
  }

  private sortIntoLines(): void {
    const { vram, registers, candidates, candidateCounts } = this;
    const table = registers.spriteTable;
    const height = registers.spriteRows << registers.spriteZoom;
    const length = registers.mode4 ? listLength(vram, registers) : 0;
    candidateCounts.fill(0);
    for (let index = 0; index < length; index++) {
      const top = vram[table + index] + 1;
      for (let offset = 0; offset < height; offset++) {
        const line = (top + offset) & 0xff;
        const count = candidateCounts[line]++;
        if (count < SpriteTable.PerLine) {
          candidates[line * SpriteTable.PerLine + count] = index;
        }
      }
    }
    this.sorted = true;
  }

  private overlap(first: number, second: number, from: number, to: number): boolean {
    const start = Math.max(from, slotX(first), slotX(second));
    const end = Math.min(to, Math.min(slotX(first), slotX(second)) + (8 << this.zoom));
    const firstBits = opaqueBits(this.tileRows[slotTileRow(first)]);
    const secondBits = opaqueBits(this.tileRows[slotTileRow(second)]);
    for (let x = start; x < end; x++) {
      const firstShift = (x - slotX(first)) >> this.zoom;
      const secondShift = (x - slotX(second)) >> this.zoom;
      if ((firstBits << firstShift) & (secondBits << secondShift) & 0x80) {
        return true;
      }
    }
    return false;
  }
}
