/** The PPU's eight registers, as the CPU sees them at $2000 to $2007. */
import { BYTE_RANGE, type Stateful, type StateStream } from '../../state';
import { LONG_AGO, rebased } from '../timing';
import { Control, PALETTE_START, PpuStatus } from './bits';
import { dotsUntilBlankChanges, dotsUntilOverflow, dotsUntilSpriteZeroHit } from './forecast';
import { Setting } from './line-log';
import type { Ppu } from './ppu';
import { tileAddress } from './scroll';

export enum Port {
  Control,
  Mask,
  Status,
  OamAddress,
  OamData,
  Scroll,
  Address,
  Data,
}

/** A bit that nothing drives fades to 0 in about 600 ms. */
const DECAY_FRAMES = 36;
/** The sets of bits that reads drive together. */
const LATCH_GROUPS = [0x1f, 0x20, 0xc0];
const STATUS_BITS = 0xe0;
const PALETTE_BITS = 0x3f;
/** The sprite 0 and overflow flags rise this many dots after their cause. */
const FLAG_DELAY = 1;

export class PpuPorts implements Stateful {
  /** PPUSCROLL and PPUADDR each take two writes, and share this flag. */
  expectsSecondWrite = false;
  /** Before this CPU cycle PPUSTATUS cannot change, so polling it need not wake the PPU. */
  quietUntil = 0;
  /** For the observer: where the last access to OAMDATA or PPUDATA went, and what was there. */
  reachedAddress = 0;
  overwritten = 0;
  /** The last byte on the PPU's own data bus, which shows in every bit that a read does not drive. */
  private latch = 0;
  private readonly framesLeft = new Uint8Array(LATCH_GROUPS.length);
  private quietStatus = 0;
  private lastDataRead = LONG_AGO;

  constructor(private readonly ppu: Ppu) {}

  readQuietStatus(): number {
    this.expectsSecondWrite = false;
    return this.drive(this.quietStatus, STATUS_BITS);
  }

  read(port: Port, cycle: number): number {
    const { ppu } = this;
    ppu.runTo(ppu.timing.dotAtAccess(cycle));
    switch (port) {
      case Port.Status:
        return this.readStatus(cycle);
      case Port.OamData:
        ppu.runTo(ppu.timing.dotAtEnd(cycle));
        this.reachedAddress = ppu.renderer.oam.address;
        return this.drive(this.peek(port), 0xff);
      case Port.Data:
        return this.readData(cycle);
      default:
        return this.latch;
    }
  }

  /** What a read would give, with the PPU where it stands. */
  peek(port: Port): number {
    const { ppu, latch } = this;
    const { oam, background } = ppu.renderer;
    switch (port) {
      case Port.Status: {
        const blank = ppu.verticalBlank ? PpuStatus.VerticalBlank : 0;
        return blank | this.spriteFlags(FLAG_DELAY) | (latch & ~STATUS_BITS);
      }
      case Port.OamData:
        return ppu.isRendering ? oam.buffer : oam.bytes[oam.address];
      case Port.Data:
        return this.isAtPalette
          ? ppu.screen.readPalette(background.address) | (latch & ~PALETTE_BITS)
          : ppu.readBuffer;
      default:
        return latch;
    }
  }

  /** The PPU must have caught up. */
  write(port: Port, value: number): void {
    const { ppu } = this;
    const { renderer } = ppu;
    const { background, oam } = renderer;
    this.drive(value, 0xff);
    this.quietUntil = 0;
    switch (port) {
      case Port.Control:
        oam.isDisturbed ||= ((renderer.control ^ value) & Control.TallSprites) !== 0;
        ppu.noteChange(Setting.Control, renderer.control, value);
        renderer.control = value;
        background.nextAddress = (background.nextAddress & ~0x0c00) | ((value & 3) << 10);
        break;
      case Port.Mask:
        ppu.writeMask(value);
        break;
      case Port.Status:
        break;
      case Port.OamAddress:
        oam.address = value;
        oam.isDisturbed = true;
        break;
      case Port.OamData:
        this.writeOam(value);
        break;
      case Port.Scroll:
        this.writeScroll(value);
        break;
      case Port.Address:
        this.writeAddress(value);
        break;
      case Port.Data:
        this.writeData(value);
        break;
    }
  }

  endFrame(): void {
    for (let group = 0; group < LATCH_GROUPS.length; group++) {
      if (this.framesLeft[group] > 0 && --this.framesLeft[group] === 0) {
        this.latch &= ~LATCH_GROUPS[group];
      }
    }
  }

  rebase(cycles: number): void {
    this.lastDataRead = rebased(this.lastDataRead, cycles);
  }

  transferState(state: StateStream): void {
    this.lastDataRead = state.integer('lastDataRead', this.lastDataRead);
    this.expectsSecondWrite = state.boolean('expectsSecondWrite', this.expectsSecondWrite);
    this.latch = state.integer('latch', this.latch, BYTE_RANGE);
    state.array('framesLeft', this.framesLeft);
  }

  /** The address that PPUDATA reaches: while rendering, that of the tile being fetched. */
  private get dataAddress(): number {
    const { address } = this.ppu.renderer.background;
    return this.ppu.isRendering ? tileAddress(address) : address & 0x3fff;
  }

  private get isAtPalette(): boolean {
    return this.dataAddress >= PALETTE_START;
  }

  /** The flags whose causes lie more than `delay` dots back. */
  private spriteFlags(delay: number): number {
    const { position, renderer } = this.ppu;
    const hit = position > renderer.hitPosition + delay ? PpuStatus.SpriteZeroHit : 0;
    return hit | (position > renderer.oam.overflowPosition + delay ? PpuStatus.Overflow : 0);
  }

  /** The blank flag is latched as the read begins, but the sprite flags show as it ends. */
  private readStatus(cycle: number): number {
    const { ppu } = this;
    const blank = ppu.takeVerticalBlankFlag() ? PpuStatus.VerticalBlank : 0;
    ppu.runTo(ppu.timing.dotAtEnd(cycle));
    this.expectsSecondWrite = false;
    this.quietStatus = this.spriteFlags(FLAG_DELAY);

    const isChanging = ppu.verticalBlank || this.spriteFlags(0) !== this.quietStatus;
    const quietDots = Math.min(
      dotsUntilBlankChanges(ppu) - 1,
      dotsUntilSpriteZeroHit(ppu),
      dotsUntilOverflow(ppu),
    );
    this.quietUntil = isChanging ? 0 : ppu.timing.cycleReaching(ppu.clock + quietDots);
    return this.drive(blank | this.quietStatus, STATUS_BITS);
  }

  /** The buffer takes more than a cycle to refill, so a read on the very next one sees no change. */
  private readData(cycle: number): number {
    const isTooSoon = cycle === this.lastDataRead + 1 && !this.isAtPalette;
    const value = isTooSoon ? this.latch : this.peek(Port.Data);
    this.lastDataRead = cycle;
    this.reachedAddress = this.dataAddress;
    this.drive(value, this.isAtPalette ? PALETTE_BITS : 0xff);
    this.ppu.finishPortAccess(true);
    return value;
  }

  private drive(value: number, bits: number): number {
    const { framesLeft } = this;
    framesLeft[1] = DECAY_FRAMES;
    if (bits !== STATUS_BITS) {
      framesLeft[0] = DECAY_FRAMES;
    }
    if (bits !== PALETTE_BITS) {
      framesLeft[2] = DECAY_FRAMES;
    }
    this.latch = (this.latch & ~bits) | (value & bits);
    return this.latch;
  }

  private writeOam(value: number): void {
    const { oam } = this.ppu.renderer;
    oam.isDisturbed = true;
    if (this.ppu.isRendering) {
      // The byte is lost, and the search is knocked on to the next sprite.
      oam.address = (oam.address + 4) & 0xfc;
    } else {
      this.reachedAddress = oam.address;
      this.overwritten = oam.bytes[oam.address];
      oam.append(value);
    }
  }

  private writeScroll(value: number): void {
    const { background } = this.ppu.renderer;
    if (this.expectsSecondWrite) {
      const vertical = ((value & 7) << 12) | ((value >> 3) << 5);
      background.nextAddress = (background.nextAddress & 0x0c1f) | vertical;
    } else {
      background.nextAddress = (background.nextAddress & ~0x1f) | (value >> 3);
      this.ppu.noteChange(Setting.FineX, background.fineX, value & 7);
      background.fineX = value & 7;
    }
    this.expectsSecondWrite = !this.expectsSecondWrite;
  }

  private writeAddress(value: number): void {
    const { background } = this.ppu.renderer;
    if (this.expectsSecondWrite) {
      background.nextAddress = (background.nextAddress & 0x7f00) | value;
      this.ppu.loadAddress();
    } else {
      background.nextAddress = (background.nextAddress & 0x00ff) | ((value & 0x3f) << 8);
    }
    this.expectsSecondWrite = !this.expectsSecondWrite;
  }

  private writeData(value: number): void {
    const { ppu } = this;
    this.reachedAddress = this.dataAddress;
    this.overwritten = ppu.peek(this.reachedAddress);
    if (this.isAtPalette) {
      ppu.screen.writePalette(this.reachedAddress, value);
    } else {
      ppu.bus.write(this.reachedAddress, value);
    }
    ppu.finishPortAccess(false);
  }
}
