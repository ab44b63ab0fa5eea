import { BYTE_RANGE, type Stateful, type StateStream } from '../../state';
import type { Mapper } from '../mappers/mapper';
import { type MemoryMap, VIDEO_PAGE_BITS, VIDEO_PAGE_MASK } from '../memory-map';
import { LONG_AGO, NEVER, rebased } from '../timing';

const A12 = 0x1000;
/** The MMC3 ignores a rise unless A12 was low for three falls of the CPU's clock. */
const A12_FILTER_DOTS = 10;

/**
 * The PPU's pins. A fetch takes two dots, because the low half of the address shares its pins with
 * the data: the first dot leaves that half in a latch on the board, and the second reads.
 */
export class VideoBus implements Stateful {
  latch = 0;
  /** The last byte read. */
  data = 0;
  /** Set for the dot on which the $2007 port reads, which can collide with a fetch. */
  portIsReading = false;
  readonly bytes: Uint8Array;
  readonly pages: Int32Array;
  readonly reportsA12: boolean;
  /** NEVER while it is high. */
  private a12LowSince = LONG_AGO;

  constructor(
    readonly memory: MemoryMap,
    private readonly mapper: Mapper,
  ) {
    this.bytes = memory.videoBytes;
    this.pages = memory.videoPages;
    this.reportsA12 = mapper.countsA12;
  }

  peek(address: number): number {
    return this.bytes[this.pages[address >> VIDEO_PAGE_BITS] + (address & VIDEO_PAGE_MASK)];
  }

  write(address: number, value: number): void {
    const index = this.memory.videoIndex(address);
    if (this.memory.hasChrRam || index >= this.memory.chr.length) {
      this.bytes[index] = value;
    }
  }

  /** The first dot of a fetch. While the port reads, the latch catches data, not the address. */
  beginFetch(address: number, time: number): void {
    this.drive(address, time);
    if (this.portIsReading) {
      this.latch = this.data;
      this.finishFetch(address, time);
    } else {
      this.latch = address & 0xff;
    }
  }

  /** The second dot. The high half of the address may have changed since the first. */
  finishFetch(address: number, time: number): number {
    this.drive(address, time);
    this.data = this.peek((address & 0x3f00) | this.latch);
    return this.data;
  }

  /** Both dots of an undisturbed fetch that starts at `time`. */
  fetch(address: number, time: number): number {
    this.drive(address, time);
    this.latch = address & 0xff;
    this.data = this.peek(address);
    return this.data;
  }

  /** Puts an address on the pins, where the cartridge can see it. */
  drive(address: number, time: number): void {
    if (this.reportsA12) {
      this.driveA12((address & A12) !== 0, time);
    }
  }

  /** Whether a rise of A12 at `time` could be counted, if nothing else drives it before. */
  couldCountRise(now: number, time: number): boolean {
    return time - Math.min(this.a12LowSince, now) >= A12_FILTER_DOTS;
  }

  rebase(dots: number): void {
    this.a12LowSince = rebased(this.a12LowSince, dots);
  }

  transferState(state: StateStream): void {
    this.latch = state.integer('latch', this.latch, BYTE_RANGE);
    this.data = state.integer('data', this.data, BYTE_RANGE);
    this.a12LowSince = state.integer('a12LowSince', this.a12LowSince);
  }

  private driveA12(isHigh: boolean, time: number): void {
    if (!isHigh) {
      this.a12LowSince = Math.min(this.a12LowSince, time);
      return;
    }
    if (time - this.a12LowSince >= A12_FILTER_DOTS) {
      this.mapper.countA12Rise();
    }
    this.a12LowSince = NEVER;
  }
}
