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
  /** The marks that each table has anywhere, which spares looking in it for the others. */
  private onPlaces = 0;
  private onAddresses = 0;

  clear(): void {
    this.places.fill(0);
    this.addresses.fill(0);
    this.copies.fill(0);
    this.onPlaces = 0;
    this.onAddresses = 0;
  }

  markPlace(mark: Mark, place: Place): void {
    this.places[hash(place)] |= mark;
    this.onPlaces |= mark;
  }

  markAddress(mark: Mark, address: number): void {
    this.addresses[address & 0xffff] |= mark;
    this.onAddresses |= mark;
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

  mayWatch(mark: Mark, address: number, place: Place): boolean {
    return (
      ((this.onPlaces & mark) !== 0 && (this.places[hash(place)] & mark) !== 0) ||
      ((this.onAddresses & mark) !== 0 && (this.addresses[address & 0xffff] & mark) !== 0)
    );
  }
}

function hash(place: Place): number {
  return (place ^ (place >>> 12)) & 0xffff;
}
