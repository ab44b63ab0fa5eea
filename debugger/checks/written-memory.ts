import type { Machine } from '../../emulator/machine';
import type { Stateful, StateStream } from '../../emulator/state';
import { memories, type Place, PLACE_OFFSET_BITS, PLACE_OFFSET_MASK } from '../../hardware/memory';
import { consoleFacts } from '../console-facts';

export const ALL_BITS = 0xff;

/** For each byte that powers on as junk, the bits that the program has since given a value. */
export class WrittenMemory implements Stateful {
  private readonly bits: Uint8Array;
  /** By memory, counted from 1 so that NOWHERE has an entry. Slot 0 stands for all other bytes. */
  private readonly starts = new Int32Array(memories.length + 1);
  private readonly offsetMasks = new Int32Array(memories.length + 1);

  constructor(machine: Machine) {
    const facts = consoleFacts[machine.description.console];
    let total = 1;
    for (const { name, size, physical, writable } of machine.description.spaces) {
      const startsKnown =
        name === 'rom' || name === 'io' || (name === 'save' && facts.hasBattery(machine));
      if (physical && writable && name !== 'cpu' && !startsKnown) {
        this.starts[memories.indexOf(name) + 1] = total;
        this.offsetMasks[memories.indexOf(name) + 1] = PLACE_OFFSET_MASK;
        total += size;
      }
    }
    this.bits = new Uint8Array(total);
    this.bits[0] = ALL_BITS;
    facts.presetRam.forEach((address) => this.markWritten(machine.resolve('cpu', address)));
  }

  bitsOf(place: Place): number {
    return this.bits[this.slotOf(place)];
  }

  markWritten(place: Place): void {
    this.bits[this.slotOf(place)] = ALL_BITS;
  }

  setBits(place: Place, bits: number): void {
    this.bits[this.slotOf(place)] = bits;
    this.bits[0] = ALL_BITS;
  }

  /** The first byte of a run that is still junk, or undefined. */
  firstUnwritten(first: Place, length: number): Place | undefined {
    for (let place = first; place < first + length; place++) {
      if (this.bitsOf(place) !== ALL_BITS) {
        return place;
      }
    }
    return undefined;
  }

  markAllWritten(): void {
    this.bits.fill(ALL_BITS);
  }

  transferState(state: StateStream): void {
    state.array('bits', this.bits);
  }

  private slotOf(place: Place): number {
    const memory = (place >> PLACE_OFFSET_BITS) + 1;
    return this.starts[memory] + (place & this.offsetMasks[memory]);
  }
}
