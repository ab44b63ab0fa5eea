import { NOWHERE, type Place, PlaceOffset, placeOf } from '../../hardware/memory';
import { Mirror } from '../program/source-lookup';

export enum Mark {
  Execute = 1,
  Read = 2,
  Write = 4,
}

const ROM = placeOf('rom', 0) >> PlaceOffset.Bits;

/**
 * Says at a glance that no breakpoint is at a place, so that any number of them cost the same.
 * Places share entries: a mark only means that the breakpoints are worth asking.
 */
export class Marks {
  private readonly places = new Uint8Array(0x10000);
  private readonly addresses = new Uint8Array(0x10000);
  /** By the low bits of the address that marked code would have if it were copied to RAM. */
  private readonly copies = new Uint8Array(Mirror.Mask + 1);
  /** All marks, by the low bits that a byte's place shares with each of its addresses. */
  private readonly lowBits = new Uint8Array(Mirror.Mask + 1);
  private hasAddresses = false;

  markPlace(mark: Mark, place: Place): void {
    this.places[hash(place)] |= mark;
    this.lowBits[place & Mirror.Mask] |= mark;
  }

  markAddress(mark: Mark, address: number): void {
    this.addresses[address & 0xffff] |= mark;
    this.lowBits[address & Mirror.Mask] |= mark;
    this.lowBits[NOWHERE & Mirror.Mask] |= mark;
    this.hasAddresses ||= mark === Mark.Execute;
  }

  markCopy(address: number): void {
    this.copies[address & Mirror.Mask] = Mark.Execute;
  }

  mayStopAt(address: number, place: Place): boolean {
    return (
      this.mayWatch(Mark.Execute, address, place) ||
      (place >> PlaceOffset.Bits !== ROM && this.copies[address & Mirror.Mask] !== 0)
    );
  }

  /** As `mayStopAt` for an instruction in ROM, at whichever address a mapper shows it. */
  mayEverStopAt(place: Place): boolean {
    const marks = this.hasAddresses ? this.lowBits[place & Mirror.Mask] : this.places[hash(place)];
    return (marks & Mark.Execute) !== 0;
  }

  /** A first look, which is cheaper than `mayWatch` and rules out nearly as much. */
  isNear(mark: Mark, place: Place): boolean {
    return (this.lowBits[place & Mirror.Mask] & mark) !== 0;
  }

  mayWatch(mark: Mark, address: number, place: Place): boolean {
    return ((this.places[hash(place)] | this.addresses[address]) & mark) !== 0;
  }
}

function hash(place: Place): number {
  return (place ^ (place >>> 12)) & 0xffff;
}
