import type { Stateful, StateStream } from '../../state';
import { VIDEO_PAGE_BITS, VIDEO_PAGE_MASK } from '../memory-map';
import { Control, HIGH_PLANE } from './bits';
import type { Screen } from './screen';
import {
  attributeAddress,
  backgroundPatternAddress,
  columnsOn,
  nextColumn,
  paletteIn,
  tileAddress,
} from './scroll';
import type { VideoBus } from './video-bus';

/** Times a palette number, this gives it to each of a tile's eight pixels. */
const EVERY_PIXEL = 0x5555;
const TABLE_COLUMNS = 32;

/** The background unit: the scroll position, the fetching of tiles, and the shift registers. */
export class Background implements Stateful {
  /** The address in use, and the one that the CPU has prepared: `v` and `t` to most writers. */
  address = 0;
  nextAddress = 0;
  fineX = 0;

  private tile = 0;
  private palette = 0;
  private lowPlane = 0;
  /** The shift registers hold two tiles: a bit for each pixel in each plane, and two of palette. */
  private lowBits = 0;
  private highBits = 0;
  private frontPalettes = 0;
  private backPalette = 0;

  constructor(
    private readonly bus: VideoBus,
    private readonly screen: Screen,
  ) {}

  /** The palette entry under the beam. */
  get pixel(): number {
    const bit = 15 - this.fineX;
    const palette = (this.frontPalettes >> (14 - 2 * this.fineX)) & 3;
    return (palette << 2) | (((this.highBits >> bit) & 1) << 1) | ((this.lowBits >> bit) & 1);
  }

  /** False only just after rendering has been stopped and started in the middle of a tile. */
  get holdsWholeTiles(): boolean {
    return this.frontPalettes === (this.frontPalettes & 3) * EVERY_PIXEL;
  }

  /** One of the eight dots of a tile, counted from 0. */
  tick(phase: number, control: number, time: number): void {
    // Until a tile is loaded over them, zeros enter the low plane and ones the high.
    this.lowBits = (this.lowBits << 1) & 0xffff;
    this.highBits = ((this.highBits << 1) & 0xffff) | 1;
    this.frontPalettes = ((this.frontPalettes << 2) & 0xffff) | this.backPalette;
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
      this.lowBits = (this.lowBits & 0xff00) | this.lowPlane;
      this.highBits = (this.highBits & 0xff00) | byte;
      this.backPalette = this.palette;
      this.address = nextColumn(address);
    }
  }

  /** The same as eight ticks for each of `count` tiles. Only the last two leave a trace. */
  runTiles(count: number, control: number, time: number): void {
    const { bus } = this;
    const passed = Math.max(0, count - 2);
    let address = columnsOn(this.address, passed);
    this.passTiles(count, control, time);
    let pattern = 0;
    for (let left = count - passed; left > 0; left--) {
      this.tile = bus.peek(tileAddress(address));
      this.palette = paletteIn(bus.peek(attributeAddress(address)), address);
      pattern = backgroundPatternAddress(control, this.tile, address);
      this.lowPlane = bus.peek(pattern);
      this.lowBits = ((this.lowBits & 0xff) << 8) | this.lowPlane;
      this.highBits = ((this.highBits & 0xff) << 8) | bus.peek(pattern | HIGH_PLANE);
      this.frontPalettes = this.backPalette * EVERY_PIXEL;
      this.backPalette = this.palette;
      address = nextColumn(address);
    }
    bus.fetch(pattern | HIGH_PLANE, time + 4);
  }

  /** Enough of `runTiles` for tiles that the next line's first two are sure to push out. */
  passTiles(count: number, control: number, time: number): void {
    // After the first tile, A12 is never low for long enough to matter.
    this.bus.drive(tileAddress(this.address), time);
    this.bus.drive(backgroundPatternAddress(control, 0, this.address), time + 4);
    this.address = columnsOn(this.address, count);
  }

  /**
   * Draws what `runTiles` is about to shift out into the screen's strip. That takes one more tile
   * than `count`, because the fine scroll starts the picture part of the way into the first.
   */
  drawTiles(count: number, control: number): void {
    const { screen, lowBits, highBits } = this;
    screen.updateQuads();
    screen.drawTile(0, lowBits >> 8, highBits >> 8, this.frontPalettes & 3);
    screen.drawTile(1, lowBits & 0xff, highBits & 0xff, this.backPalette);
    const patternRow = backgroundPatternAddress(control, 0, this.address);
    const inFirstTable = Math.min(count - 1, TABLE_COLUMNS - (this.address & (TABLE_COLUMNS - 1)));
    this.drawFromTable(2, inFirstTable, this.address, patternRow);
    const rest = count - 1 - inFirstTable;
    this.drawFromTable(2 + inFirstTable, rest, columnsOn(this.address, inFirstTable), patternRow);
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
    this.address = state.integer('address', this.address, [0, 0x7fff]);
    this.nextAddress = state.integer('nextAddress', this.nextAddress, [0, 0x7fff]);
    this.fineX = state.integer('fineX', this.fineX);
    this.tile = state.integer('tile', this.tile);
    this.palette = state.integer('palette', this.palette);
    this.lowPlane = state.integer('lowPlane', this.lowPlane);
    this.lowBits = state.integer('lowBits', this.lowBits);
    this.highBits = state.integer('highBits', this.highBits);
    this.frontPalettes = state.integer('frontPalettes', this.frontPalettes);
    this.backPalette = state.integer('backPalette', this.backPalette);
  }

  /** The emulator's hottest loop: `count` tiles of one name table, from `address` on. */
  private drawFromTable(first: number, count: number, address: number, patternRow: number): void {
    const { screen } = this;
    const { bytes, pages } = this.bus;
    const table = pages[tileAddress(address) >> VIDEO_PAGE_BITS];
    const tiles = table + (address & VIDEO_PAGE_MASK & -TABLE_COLUMNS);
    const attributes = table + (attributeAddress(address) & VIDEO_PAGE_MASK & -8);
    const rowShift = (address >> 4) & 4;
    let column = address & (TABLE_COLUMNS - 1);
    for (let target = first; target < first + count; target++, column++) {
      const palette = (bytes[(attributes + (column >> 2)) | 0] >> (rowShift | (column & 2))) & 3;
      const source = patternRow | (bytes[(tiles + column) | 0] << 4);
      const pattern = pages[source >> VIDEO_PAGE_BITS] | (source & VIDEO_PAGE_MASK);
      screen.drawTile(target, bytes[pattern], bytes[pattern | HIGH_PLANE], palette);
    }
  }

  private fetchAddress(phase: number, control: number): number {
    if (phase < 4) {
      return phase < 2 ? tileAddress(this.address) : attributeAddress(this.address);
    }
    const pattern = backgroundPatternAddress(control, this.tile, this.address);
    return phase < 6 ? pattern : pattern | HIGH_PLANE;
  }
}
