import type { Machine } from '../../emulator/machine';
import type { Stateful, StateStream } from '../../emulator/state';
import {
  memories,
  NOWHERE,
  type Place,
  PLACE_OFFSET_BITS,
  PLACE_OFFSET_MASK,
} from '../../hardware/memory';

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

/** For each byte that can be written, who wrote it last, and when. */
export class LastWriters implements Stateful {
  /** By memory: where its bytes start in the tables, and how many it has there. */
  private readonly starts = new Int32Array(memories.length);
  private readonly sizes = new Int32Array(memories.length);
  private readonly writers: Int32Array;
  private readonly times: Float64Array;

  constructor(machine: Machine) {
    let total = 0;
    memories.forEach((memory, index) => {
      const space = machine.description.spaces.find(({ name }) => name === memory);
      const isKept = space?.physical && memory !== 'rom' && (space.writable || memory === 'io');
      this.starts[index] = total;
      this.sizes[index] = isKept ? space.size : 0;
      total += this.sizes[index];
    });
    this.writers = new Int32Array(total);
    this.times = new Float64Array(total);
  }

  record(place: Place, writer: Writer, instruction: Place, time: number): void {
    const slot = this.slotOf(place);
    if (slot >= 0) {
      this.writers[slot] = (writer << WRITER_SHIFT) | (instruction & PLACE_MASK);
      this.times[slot] = time;
    }
  }

  /** Credits a byte to whoever wrote the one that it is a copy of. False if no instruction did. */
  inherit(place: Place, source: Place): boolean {
    const slot = this.slotOf(source);
    const packed = slot < 0 ? 0 : this.writers[slot];
    const writer: Writer = packed >> WRITER_SHIFT;
    if (writer !== Writer.Instruction) {
      return false;
    }
    this.record(place, Writer.Buffer, packed, this.times[slot]);
    return true;
  }

  of(place: Place): LastWrite {
    const slot = this.slotOf(place);
    const packed = slot < 0 ? 0 : this.writers[slot];
    const instruction = packed & PLACE_MASK;
    return {
      writer: packed >> WRITER_SHIFT,
      instruction: packed === 0 || instruction === PLACE_MASK ? NOWHERE : instruction,
      time: slot < 0 ? 0 : this.times[slot],
    };
  }

  clear(): void {
    this.writers.fill(0);
    this.times.fill(0);
  }

  transferState(state: StateStream): void {
    state.array('writers', this.writers);
    state.array('times', this.times);
  }

  private slotOf(place: Place): number {
    if (place === NOWHERE) {
      return -1;
    }
    const memory = place >> PLACE_OFFSET_BITS;
    const offset = place & PLACE_OFFSET_MASK;
    return offset < this.sizes[memory] ? this.starts[memory] + offset : -1;
  }
}
