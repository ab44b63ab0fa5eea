import type { Machine } from '../../emulator/machine';
import { NOWHERE, type Place } from '../../hardware/memory';
import { Slots, SPARE_SLOT } from './slots';

export enum Writer {
  Nobody,
  Instruction,
  /** An instruction wrote a buffer, from which the byte was then sent to the video chip. */
  Buffer,
  /** The CPU pushed it on entering a handler. */
  Interrupt,
  User,
}

export interface LastWrite {
  readonly writer: Writer;
  /** The instruction, or the handler's first one. */
  readonly instruction: Place;
  /** The moment just before an instruction's write, and just after any other. */
  readonly time: number;
}

/** A place needs 28 bits, which leaves room for the writer above it. */
enum Packed {
  WriterShift = 28,
  PlaceMask = (1 << WriterShift) - 1,
}

enum Page {
  Bits = 7,
  /** Two for each byte: who wrote it, and when. */
  Cells = 2 << Bits,
}

/** About what the objects behind a typed array take. */
const ARRAY_OVERHEAD_CELLS = 32;

/** The table at one moment. Moments share the pages that were not written between them. */
export type SavedWriters = readonly Float64Array[];

/** The memory that they take beyond that of earlier ones. */
export function sizeOfWriters(pages: SavedWriters, earlier: SavedWriters): number {
  let cells = pages.length;
  for (let page = 0; page < pages.length; page++) {
    cells += pages[page] === earlier[page] ? 0 : Page.Cells + ARRAY_OVERHEAD_CELLS;
  }
  return cells * Float64Array.BYTES_PER_ELEMENT;
}

/**
 * For each byte that can be written, who wrote it last, and when. The table is several times the
 * size of the machine and little of it changes, so it is saved by pages and not in snapshots.
 */
export class LastWriters {
  private readonly slots: Slots;
  private readonly cells: Float64Array;
  /** What each page held when it was last saved or restored, and whether it has changed since. */
  private pages: SavedWriters;
  private readonly changed: Uint8Array;

  constructor(machine: Machine) {
    this.slots = new Slots(machine, ({ name, writable }) =>
      name === 'rom' ? false : writable || name === 'io',
    );
    const pageCount = (this.slots.count >> Page.Bits) + 1;
    const blank = new Float64Array(Page.Cells);
    this.cells = new Float64Array(pageCount * Page.Cells);
    this.pages = Array.from({ length: pageCount }, () => blank);
    this.changed = new Uint8Array(pageCount);
  }

  record(place: Place, writer: Writer, instruction: Place, time: number): void {
    const slot = this.slots.of(place);
    this.cells[slot * 2] = (writer << Packed.WriterShift) | (instruction & Packed.PlaceMask);
    this.cells[slot * 2 + 1] = time;
    this.changed[slot >> Page.Bits] = 1;
  }

  /** Credits a byte to whoever wrote the one that it is a copy of. False if no instruction did. */
  inherit(place: Place, source: Place): boolean {
    const slot = this.slots.of(source);
    const packed = slot === SPARE_SLOT ? 0 : this.cells[slot * 2];
    const writer: Writer = packed >> Packed.WriterShift;
    if (writer !== Writer.Instruction) {
      return false;
    }
    this.record(place, Writer.Buffer, packed, this.cells[slot * 2 + 1]);
    return true;
  }

  of(place: Place): LastWrite {
    const slot = this.slots.of(place);
    const packed = slot === SPARE_SLOT ? 0 : this.cells[slot * 2];
    const instruction = packed & Packed.PlaceMask;
    return {
      writer: packed >> Packed.WriterShift,
      instruction: packed === 0 || instruction === Packed.PlaceMask ? NOWHERE : instruction,
      time: slot === SPARE_SLOT ? 0 : this.cells[slot * 2 + 1],
    };
  }

  clear(): void {
    this.cells.fill(0);
    this.changed.fill(1);
  }

  save(): SavedWriters {
    const pages = this.pages.slice();
    for (let page = this.changed.indexOf(1); page >= 0; page = this.changed.indexOf(1, page + 1)) {
      pages[page] = this.cells.slice(page * Page.Cells, (page + 1) * Page.Cells);
    }
    this.pages = pages;
    this.changed.fill(0);
    return pages;
  }

  restore(pages: SavedWriters): void {
    pages.forEach((cells, page) => {
      if (cells !== this.pages[page] || this.changed[page] !== 0) {
        this.cells.set(cells, page * Page.Cells);
      }
    });
    this.pages = pages;
    this.changed.fill(0);
  }
}
