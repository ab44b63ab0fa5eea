import { type Place, PLACE_OFFSET_BITS, placeOf } from '../../hardware/memory';
import { MIRROR_MASK } from '../program/source-lookup';

export enum Mark {
  Execute = 1,
  Read = 2,
  Write = 4,
}

const ROM = placeOf('rom', 0) >> PLACE_OFFSET_BITS;

/**
 * Says at a glance that no breakpoint is at a place, so that any number of them cost the same.
 * Places share entries: a mark only means that the breakpoints are worth asking.
 */
export class Marks {
  private readonly places = new Uint8Array(0x10000);
  private readonly addresses = new Uint8Array(0x10000);
  /** By the low bits of the address that marked code would have if it were copied to RAM. */
  private readonly copies = new Uint8Array(MIRROR_MASK + 1);
  /** The marks on addresses, by the low bits that all the addresses of one byte share. */
  private readonly mirrors = new Uint8Array(MIRROR_MASK + 1);

  markPlace(mark: Mark, place: Place): void {
    this.places[hash(place)] |= mark;
  }

  markAddress(mark: Mark, address: number): void {
    this.addresses[address & 0xffff] |= mark;
    this.mirrors[address & MIRROR_MASK] |= mark;
  }

  markCopy(address: number): void {
    this.copies[address & MIRROR_MASK] = Mark.Execute;
  }

  mayStopAt(address: number, place: Place): boolean {
    return (
      this.mayWatch(Mark.Execute, address, place) ||
      (place >> PLACE_OFFSET_BITS !== ROM && this.copies[address & MIRROR_MASK] !== 0)
    );
  }

  /** As `mayStopAt` for an instruction in ROM, at whichever address a mapper shows it. */
  mayEverStopAt(address: number, place: Place): boolean {
    return ((this.places[hash(place)] | this.mirrors[address & MIRROR_MASK]) & Mark.Execute) !== 0;
  }

  mayWatch(mark: Mark, address: number, place: Place): boolean {
    return ((this.places[hash(place)] | this.addresses[address]) & mark) !== 0;
  }
}

function hash(place: Place): number {
  return (place ^ (place >>> 12)) & 0xffff;
}
