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
const WRITER_SHIFT = 28;
const PLACE_MASK = (1 << WRITER_SHIFT) - 1;

const PAGE_BITS = 7;
/** Two for each byte: who wrote it, and when. */
const PAGE_CELLS = 2 << PAGE_BITS;
/** About what the objects behind a typed array take. */
const ARRAY_OVERHEAD_CELLS = 32;

/** The table at one moment. Moments share the pages that were not written between them. */
export type SavedWriters = readonly Float64Array[];

/** The memory that they take beyond that of earlier ones. */
export function sizeOfWriters(pages: SavedWriters, earlier: SavedWriters): number {
  let cells = pages.length;
  for (let page = 0; page < pages.length; page++) {
    cells += pages[page] === earlier[page] ? 0 : PAGE_CELLS + ARRAY_OVERHEAD_CELLS;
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
    const pageCount = (this.slots.count >> PAGE_BITS) + 1;
    const blank = new Float64Array(PAGE_CELLS);
    this.cells = new Float64Array(pageCount * PAGE_CELLS);
    this.pages = Array.from({ length: pageCount }, () => blank);
    this.changed = new Uint8Array(pageCount);
  }

  record(place: Place, writer: Writer, instruction: Place, time: number): void {
    const slot = this.slots.of(place);
    this.cells[slot * 2] = (writer << WRITER_SHIFT) | (instruction & PLACE_MASK);
    this.cells[slot * 2 + 1] = time;
    this.changed[slot >> PAGE_BITS] = 1;
  }

  /** Credits a byte to whoever wrote the one that it is a copy of. False if no instruction did. */
  inherit(place: Place, source: Place): boolean {
    const slot = this.slots.of(source);
    const packed = slot === SPARE_SLOT ? 0 : this.cells[slot * 2];
    const writer: Writer = packed >> WRITER_SHIFT;
    if (writer !== Writer.Instruction) {
      return false;
    }
    this.record(place, Writer.Buffer, packed, this.cells[slot * 2 + 1]);
    return true;
  }

  of(place: Place): LastWrite {
    const slot = this.slots.of(place);
    const packed = slot === SPARE_SLOT ? 0 : this.cells[slot * 2];
    const instruction = packed & PLACE_MASK;
    return {
      writer: packed >> WRITER_SHIFT,
      instruction: packed === 0 || instruction === PLACE_MASK ? NOWHERE : instruction,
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
      pages[page] = this.cells.slice(page * PAGE_CELLS, (page + 1) * PAGE_CELLS);
    }
    this.pages = pages;
    this.changed.fill(0);
    return pages;
  }

  restore(pages: SavedWriters): void {
    pages.forEach((cells, page) => {
      if (cells !== this.pages[page] || this.changed[page] !== 0) {
        this.cells.set(cells, page * PAGE_CELLS);
      }
    });
    this.pages = pages;
    this.changed.fill(0);
  }
}
