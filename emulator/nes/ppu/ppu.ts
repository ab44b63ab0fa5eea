/**
 * The 2C02 and the PAL 2C07: the beam, the vertical blank, and the writes that act a few dots late.
 *
 * The PPU lags behind the CPU until something needs it, and then `runTo` catches up. ports.ts is
 * its face to the CPU, renderer.ts draws, and forecast.ts says how long it may be left alone.
 */
import type { PowerOnBytes } from '../../power-on';
import { BYTE_RANGE, CLOCK_RANGE, type Stateful, type StateStream } from '../../state';
import type { Mapper } from '../mappers/mapper';
import type { MemoryMap } from '../memory-map';
import { DOTS_PER_LINE, NEVER, PICTURE_HEIGHT, type Timing, VERTICAL_BLANK_LINE } from '../timing';
import { Control, Mask, PALETTE_START, paletteOffset } from './bits';
import { LOGGED_PAGES, Setting } from './line-log';
import { OAM_SIZE } from './oam';
import { Renderer } from './renderer';
import { Screen } from './screen';
import { nextColumn, nextLine } from './scroll';
import { VideoBus } from './video-bus';

/** Dots from the CPU's access until it has its effect. */
const MASK_DELAY = 2;
const ADDRESS_DELAY = 3;
const PORT_DELAY = 5;

/** An odd frame loses its last dot if PPUMASK has rendering on by this dot of the last line. */
const SKIP_DECISION_DOT = 338;

export class Ppu implements Stateful {
  /** Dots run so far. The first CPU cycle begins a dot into the frame. */
  clock = -1;
  /** The next dot to run. */
  line = 0;
  dot = 0;
  verticalBlank = false;
  /** Set as the vertical blank begins, for the machine to clear. */
  frameEnded = false;
  /**
   * From a reset until the next vertical blank ends, a NES ignores writes to four of the registers.
   * A Famicom or a flash cartridge starts the program later, and public programs rely on that, so
   * here such a write works and is reported as a hazard.
   */
  isWarmingUp = true;
  /** PPUMASK as it was written. */
  writtenMask = 0;
  readBuffer = 0;

  readonly bus: VideoBus;
  readonly screen: Screen;
  readonly renderer: Renderer;

  private isOddFrame = false;
  private skipsLastDot = false;
  private suppressesVerticalBlank = false;
  /** Shift registers: bit 0 is set on the dot that a delayed access acts. */
  private maskDelay = 0;
  private addressDelay = 0;
  private portReadDelay = 0;
  private portStepDelay = 0;

  constructor(
    readonly timing: Timing,
    memory: MemoryMap,
    mapper: Mapper,
    private readonly usesSpans: boolean,
  ) {
    this.bus = new VideoBus(memory, mapper);
    this.screen = new Screen(timing.region);
    this.renderer = new Renderer(this.bus, this.screen, timing.preRenderLine);
  }

  get nmiLine(): boolean {
    return this.verticalBlank && (this.renderer.control & Control.Nmi) !== 0;
  }

  /** Dots from the start of the frame. */
  get position(): number {
    return this.line * DOTS_PER_LINE + this.dot;
  }

  get isOnRenderLine(): boolean {
    return this.line < PICTURE_HEIGHT || this.line === this.timing.preRenderLine;
  }

  /** Whether the renderer has the use of video memory and OAM. */
  get isRendering(): boolean {
    return this.renderer.isOn && this.isOnRenderLine;
  }

  get hasDelayedAccess(): boolean {
    return (this.maskDelay | this.addressDelay | this.portStepDelay) !== 0;
  }

  powerOn(junk: PowerOnBytes): void {
    for (let address = 0; address < OAM_SIZE; address++) {
      this.renderer.oam.store(address, junk.next());
    }
    this.screen.palette.forEach((_, offset) => this.screen.writePalette(offset, junk.next()));
  }

  reset(): void {
    this.isWarmingUp = true;
    this.readBuffer = 0;
    this.renderer.control = 0;
    this.renderer.background.nextAddress = 0;
    this.renderer.background.fineX = 0;
    this.writeMask(0);
  }

  runTo(clock: number): void {
    while (this.clock < clock) {
      if (this.hasDelayedAccess || !this.usesSpans || !this.runSpan(clock - this.clock)) {
        this.tick();
      }
    }
  }

  /** The byte at an address of the PPU's, the palette included. */
  peek(address: number): number {
    return address >= PALETTE_START
      ? this.screen.palette[paletteOffset(address)]
      : this.bus.peek(address);
  }

  /** Reading PPUSTATUS one dot too early also keeps the flag from being set. */
  takeVerticalBlankFlag(): boolean {
    const wasSet = this.verticalBlank;
    this.verticalBlank = false;
    this.suppressesVerticalBlank ||= this.line === VERTICAL_BLANK_LINE && this.dot === 1;
    return wasSet;
  }

  writeMask(mask: number): void {
    this.writtenMask = mask;
    this.maskDelay = 1 << (MASK_DELAY - 1);
  }

  /** The second write to PPUADDR. */
  loadAddress(): void {
    if (this.isRendering) {
      this.addressDelay = 1 << (ADDRESS_DELAY - 1);
    } else {
      this.copyAddress();
    }
  }

  /** Ends an access to PPUDATA: a read refills the buffer, and either kind moves the address. */
  finishPortAccess(isRead: boolean): void {
    if (this.isRendering) {
      this.portStepDelay |= 1 << (PORT_DELAY - 1);
      this.portReadDelay |= Number(isRead) << (PORT_DELAY - 1);
    } else {
      this.finishIdlePortAccess(isRead);
    }
  }

  /** For the log: something that the picture depends on changes, from the next dot on. */
  noteChange(setting: Setting, before: number, after: number): void {
    this.renderer.log.noteChange(this.line, this.dot, setting, before, after);
  }

  notePageChange(page: number, offset: number): void {
    if (page < LOGGED_PAGES) {
      this.noteChange(page, this.bus.pages[page], offset);
    }
  }

  rebase(dots: number): void {
    this.clock -= dots;
    this.bus.rebase(dots);
  }

  transferState(state: StateStream): void {
    this.clock = state.integer('clock', this.clock, CLOCK_RANGE);
    this.line = state.integer('line', this.line, [0, this.timing.preRenderLine]);
    this.dot = state.integer('dot', this.dot, [0, DOTS_PER_LINE - 1]);
    this.verticalBlank = state.boolean('verticalBlank', this.verticalBlank);
    this.frameEnded = state.boolean('frameEnded', this.frameEnded);
    this.isWarmingUp = state.boolean('isWarmingUp', this.isWarmingUp);
    this.writtenMask = state.integer('writtenMask', this.writtenMask);
    this.readBuffer = state.integer('readBuffer', this.readBuffer, BYTE_RANGE);
    this.isOddFrame = state.boolean('isOddFrame', this.isOddFrame);
    this.skipsLastDot = state.boolean('skipsLastDot', this.skipsLastDot);
    this.suppressesVerticalBlank = state.boolean(
      'suppressesVerticalBlank',
      this.suppressesVerticalBlank,
    );
    this.maskDelay = state.integer('maskDelay', this.maskDelay);
    this.addressDelay = state.integer('addressDelay', this.addressDelay);
    this.portReadDelay = state.integer('portReadDelay', this.portReadDelay);
    this.portStepDelay = state.integer('portStepDelay', this.portStepDelay);
    state.part('bus', this.bus);
    state.part('screen', this.screen);
    state.part('renderer', this.renderer);
  }

  /** Runs up to `most` dots of one line that need no special care. False if the next one does. */
  private runSpan(most: number): boolean {
    const { line, dot } = this;
    const isPreRender = line === this.timing.preRenderLine;
    let end = Math.min(dot + most, DOTS_PER_LINE);
    if (isPreRender || line === VERTICAL_BLANK_LINE) {
      if (dot <= 1) {
        return false;
      }
      end = isPreRender ? Math.min(end, SKIP_DECISION_DOT) : end;
    }
    if (dot < end && (line < PICTURE_HEIGHT || isPreRender)) {
      end = this.renderer.runSpan(line, dot, end, this.clock);
    }
    if (end <= dot) {
      return false;
    }
    this.advance(end - dot);
    return true;
  }

  private tick(): void {
    const { line, dot, bus, renderer } = this;
    if (line === VERTICAL_BLANK_LINE && dot === 1) {
      this.beginVerticalBlank();
    } else if (line === this.timing.preRenderLine) {
      this.tickPreRender();
    }
    if (this.isOnRenderLine) {
      bus.portIsReading = (this.portReadDelay & 1) !== 0;
      renderer.tick(line, dot, this.clock);
      bus.portIsReading = false;
    }
    if (this.hasDelayedAccess) {
      this.tickDelays();
    }
    this.advance(1);
  }

  private beginVerticalBlank(): void {
    this.verticalBlank = !this.suppressesVerticalBlank;
    this.suppressesVerticalBlank = false;
    this.frameEnded = true;
    this.renderer.log.finishedOam.set(this.renderer.oam.bytes);
  }

  private tickPreRender(): void {
    if (this.dot === 1) {
      this.verticalBlank = false;
      this.isWarmingUp = false;
      this.renderer.hitPosition = NEVER;
      this.renderer.oam.overflowPosition = NEVER;
    } else if (this.dot === SKIP_DECISION_DOT) {
      const isOn = (this.writtenMask & Mask.Rendering) !== 0;
      this.skipsLastDot = isOn && this.isOddFrame && this.timing.skipsOddDot;
    }
  }

  private tickDelays(): void {
    const { background, log, mask } = this.renderer;
    const { address } = background;
    if (this.portStepDelay & 1) {
      this.finishDelayedPortAccess((this.portReadDelay & 1) !== 0);
    }
    if (this.addressDelay & 1) {
      this.copyAddress();
    }
    if (this.maskDelay & 1) {
      this.applyMask();
    }
    log.noteChange(this.line, this.dot + 1, Setting.Address, address, background.address);
    log.noteChange(this.line, this.dot + 1, Setting.Mask, mask, this.renderer.mask);
    this.maskDelay >>= 1;
    this.addressDelay >>= 1;
    this.portReadDelay >>= 1;
    this.portStepDelay >>= 1;
  }

  private advance(dots: number): void {
    this.clock += dots;
    this.dot += dots;
    if (this.dot < (this.skipsLastDot ? DOTS_PER_LINE - 1 : DOTS_PER_LINE)) {
      return;
    }
    this.dot = 0;
    this.line++;
    if (this.line === PICTURE_HEIGHT) {
      this.releaseBus();
    } else if (this.line === this.timing.lines) {
      this.line = 0;
      this.isOddFrame = !this.isOddFrame;
      this.renderer.spritesStartEarly = this.skipsLastDot;
      this.skipsLastDot = false;
    }
  }

  private applyMask(): void {
    const wasRendering = this.isRendering;
    this.renderer.setMask(this.writtenMask);
    this.renderer.oam.isDisturbed = true;
    if (wasRendering && !this.isRendering) {
      this.renderer.oam.interrupt(this.dot);
      this.releaseBus();
    }
  }

  private copyAddress(): void {
    const { background } = this.renderer;
    background.address = background.nextAddress;
    if (!this.isRendering) {
      this.releaseBus();
    }
  }

  /** While rendering, the port gets whatever is being fetched, and steps both scroll counters. */
  private finishDelayedPortAccess(isRead: boolean): void {
    if (!this.isRendering) {
      this.finishIdlePortAccess(isRead);
      return;
    }
    const { background } = this.renderer;
    if (isRead) {
      this.readBuffer = this.bus.data;
    }
    background.address = nextLine(nextColumn(background.address));
  }

  private finishIdlePortAccess(isRead: boolean): void {
    const { background, control } = this.renderer;
    if (isRead) {
      this.readBuffer = this.bus.peek(background.address & 0x3fff);
    }
    background.stepPort(control);
    this.releaseBus();
  }

  /** When the renderer is not fetching, the pins show the PPU's address. */
  private releaseBus(): void {
    this.bus.drive(this.renderer.background.address, this.clock);
  }
}
