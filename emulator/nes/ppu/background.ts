import type { Stateful, StateStream } from '../../state';
import { VIDEO_PAGE_BITS, VIDEO_PAGE_MASK } from '../memory-map';
import { Control, EVERY_PALETTE_FIELD, SPREAD_BITS } from './bits';
import {
  attributeAddress,
  backgroundPatternAddress,
  nextColumn,
  paletteIn,
  tileAddress,
} from './scroll';
import type { VideoBus } from './video-bus';

const HIGH_PLANE = 8;
/** What the shift registers take in when no tile is loaded: 0 in the low plane, 1 in the high. */
const SERIAL_INPUT = 0b10;

/** The background unit: the scroll position, the fetching of tiles, and the shift registers. */
export class Background implements Stateful {
  /** The address in use, and the one that the CPU has prepared: `v` and `t` to most writers. */
  address = 0;
  nextAddress = 0;
  fineX = 0;
  /** What `runTiles` shifted out: a packed row for each eight pixels of the line. */
  readonly rows = new Int32Array(32);

  private tile = 0;
  private palette = 0;
  private lowPlane = 0;
  /** The shift registers, as two packed rows. */
  private front = 0;
  private back = 0;

  constructor(private readonly bus: VideoBus) {}

  /** The palette entry under the beam. */
  get pixel(): number {
    return (this.front >> (28 - 4 * this.fineX)) & 0x0f;
  }

  /** One of the eight dots of a tile, counted from 0. */
  tick(phase: number, control: number, time: number): void {
    this.front = (this.front << 4) | (this.back >>> 28);
    this.back = (this.back << 4) | (this.back & 0x0c) | SERIAL_INPUT;
    const { bus, address } = this;
    const source = this.fetchAddress(phase, control);
    if ((phase & 1) === 0) {
      bus.beginFetch(source, time);
      return;
    }
    const byte = bus.finishFetch(source, time);
    if (phase === 1) {
      this.tile = byte;
    } else if (phase === 3) {
      this.palette = paletteIn(byte, address);
    } else if (phase === 5) {
      this.lowPlane = byte;
    } else {
      this.back = packRow(this.lowPlane, byte, this.palette);
      this.address = nextColumn(address);
    }
  }

  /** The same as eight ticks for each of `count` tiles, the first of which fills `rows[first]`. */
  runTiles(first: number, count: number, control: number, time: number): void {
    const { bus, rows } = this;
    const { bytes, pages } = bus;
    const shift = 4 * this.fineX;
    const patternRow = backgroundPatternAddress(control, 0, this.address);
    let { address, front, back } = this;
    let tile = 0;
    let palette = 0;
    let pattern = 0;
    for (let column = first; column < first + count; column++) {
      rows[column] = (front << shift) | ((back >>> 1) >>> (31 - shift));
      const table = pages[tileAddress(address) >> VIDEO_PAGE_BITS];
      tile = bytes[table + (address & VIDEO_PAGE_MASK)];
      palette = paletteIn(bytes[table + (attributeAddress(address) & VIDEO_PAGE_MASK)], address);
      const source = patternRow | (tile << 4);
      pattern = pages[source >> VIDEO_PAGE_BITS] + (source & VIDEO_PAGE_MASK);
      front = back;
      back = packRow(bytes[pattern], bytes[pattern + HIGH_PLANE], palette);
      address = nextColumn(address);
    }
    this.address = address;
    this.front = front;
    this.back = back;
    this.tile = tile;
    this.palette = palette;
    this.lowPlane = bytes[pattern];
    // After the first tile, A12 is never low for long enough to matter.
    bus.drive(tileAddress(address), time);
    bus.fetch(patternRow | (tile << 4) | HIGH_PLANE, time + 4);
  }

  /** Dots 337 to 340 read the next tile's number twice, and dot 0 starts on its pattern. */
  tickUnused(dot: number, control: number, time: number): void {
    if (dot === 0) {
      this.bus.beginFetch(backgroundPatternAddress(control, this.tile, this.address), time);
    } else if (dot & 1) {
      this.bus.beginFetch(tileAddress(this.address), time);
    } else {
      this.tile = this.bus.finishFetch(tileAddress(this.address), time);
    }
  }

  /** The same as the ticks of dots 337 to 340. */
  runUnused(time: number): void {
    this.tile = this.bus.fetch(tileAddress(this.address), time);
  }

  /** Copies some of the prepared address's bits into the one in use. */
  reload(bits: number): void {
    this.address = (this.address & ~bits) | (this.nextAddress & bits);
  }

  stepPort(control: number): void {
    this.address = (this.address + (control & Control.StepDown ? 32 : 1)) & 0x7fff;
  }

  transferState(state: StateStream): void {
    this.address = state.integer('address', this.address);
    this.nextAddress = state.integer('nextAddress', this.nextAddress);
    this.fineX = state.integer('fineX', this.fineX);
    this.tile = state.integer('tile', this.tile);
    this.palette = state.integer('palette', this.palette);
    this.lowPlane = state.integer('lowPlane', this.lowPlane);
    this.front = state.integer('front', this.front);
    this.back = state.integer('back', this.back);
  }

  private fetchAddress(phase: number, control: number): number {
    if (phase < 4) {
      return phase < 2 ? tileAddress(this.address) : attributeAddress(this.address);
    }
    const pattern = backgroundPatternAddress(control, this.tile, this.address);
    return phase < 6 ? pattern : pattern | HIGH_PLANE;
  }
}

function packRow(lowPlane: number, highPlane: number, palette: number): number {
  return (
    SPREAD_BITS[lowPlane] | (SPREAD_BITS[highPlane] << 1) | Math.imul(palette, EVERY_PALETTE_FIELD)
  );
}
