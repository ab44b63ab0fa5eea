/**
 * The console's chips, and the CPU's bus between them.
 *
 * The CPU comes here only for a register, or when its deadline has passed. The deadline is the
 * first cycle on which the lagging PPU or APU could interrupt or halt it.
 */
import type { Region } from '../../hardware/console';
import { Cpu, type CpuBus, PAGE_BITS, PAGE_SIZE, UNMAPPED } from '../6502/cpu';
import type { PowerOnBytes } from '../power-on';
import type { Stateful, StateStream } from '../state';
import { Apu, APU_START, APU_STATUS, FRAME_COUNTER } from './apu/apu';
import type { Cartridge } from './cartridge';
import {
  Controller,
  FIRST_CONTROLLER,
  OPEN_CONTROLLER_BITS,
  SECOND_CONTROLLER,
} from './controllers';
import { Dma, OAM_DMA } from './dma';
import { ControllerConflict } from './hazards/controller-conflict';
import type { Culprit } from './hazards/culprit';
import { OamDecay } from './hazards/oam-decay';
import { findBoard, ramSizes } from './mappers/boards';
import type { Mapper } from './mappers/mapper';
import { MemoryMap, ROM_START } from './memory-map';
import { Mask } from './ppu/bits';
import { dotsUntilBlankChanges, dotsUntilRise } from './ppu/forecast';
import { Port, PpuPorts } from './ppu/ports';
import { Ppu } from './ppu/ppu';
import { DOTS_PER_LINE, Timing } from './timing';
import type { Watcher } from './watcher';

export const PPU_START = 0x2000;
export const CARTRIDGE_START = 0x4020;
const OPEN_STATUS_BIT = 0x20;

export class Wiring implements CpuBus, Stateful {
  readonly timing: Timing;
  readonly memory: MemoryMap;
  readonly mapper: Mapper;
  readonly cpu: Cpu;
  readonly ppu: Ppu;
  readonly ports: PpuPorts;
  readonly apu: Apu;
  readonly dma = new Dma(this);
  readonly controllers = [new Controller(), new Controller()];
  readonly oamDecay = new OamDecay();
  readonly conflicts = [
    new ControllerConflict(FIRST_CONTROLLER),
    new ControllerConflict(SECOND_CONTROLLER),
  ];
  /** The last byte written to each register of the 2A03, for people to look at. */
  readonly written = new Uint8Array(CARTRIDGE_START - APU_START);
  watcher: Watcher | undefined = undefined;
  /** The machine takes steps until the CPU's clock reaches this. 0 makes it look up after one. */
  pauseAt = 0;
  /** Set by a read of PPUSTATUS that had no effect: it would give the same until this cycle. */
  pollHoldsUntil = 0;

  private ppuDeadline = 0;
  private apuDeadline = 0;
  private nmiLine = false;
  /** The CPU's own data bus, which DMA does not reach. */
  private innerBus = 0;

  /** Without `fastPaths`, every chip is brought up to date on every cycle, a dot at a time. */
  constructor(
    cartridge: Cartridge,
    region: Region,
    readonly fastPaths: boolean,
  ) {
    const { header } = cartridge;
    const Board = findBoard(header);
    this.timing = new Timing(region);
    this.memory = new MemoryMap(cartridge, ramSizes(header), (page, offset) => {
      this.runPpuToAccess();
      this.ppu.notePageChange(page, offset);
    });
    this.mapper = new Board(this.memory, header);
    this.cpu = new Cpu(this, this.memory);
    this.ppu = new Ppu(this.timing, this.memory, this.mapper, fastPaths);
    this.ports = new PpuPorts(this.ppu);
    this.apu = new Apu(this.timing);
  }

  powerOn(junk: PowerOnBytes): void {
    this.memory.powerOn(junk);
    this.mapper.powerOn(junk);
    this.ppu.powerOn(junk);
    this.cpu.reset();
  }

  reset(): void {
    this.catchUp();
    this.ppu.reset();
    this.ports.expectsSecondWrite = false;
    this.apu.reset(this.cpu.clock);
    this.forgetDeadlines();
    this.cpu.reset();
  }

  read(address: number): number {
    const { cpu } = this;
    this.innerBus = cpu.dataBus;
    if (cpu.clock >= cpu.deadline) {
      this.beginCycle();
      if (this.apu.dmc.wantsByte(cpu.clock)) {
        this.dma.run(address);
      }
    }
    return this.readNow(address);
  }

  write(address: number, value: number): void {
    if (this.cpu.clock >= this.cpu.deadline) {
      this.beginCycle();
    }
    this.cpu.dataBus = value;
    this.cpu.changes = 1;
    this.writeNow(address, value);
  }

  /** Brings any chip that is due up to the end of the last cycle, and samples its lines. */
  beginCycle(): void {
    const { cpu, apu } = this;
    if (cpu.clock >= this.ppuDeadline) {
      this.servePpu();
    }
    if (cpu.clock >= this.apuDeadline) {
      apu.runTo(cpu.clock - 1);
      this.apuDeadline = apu.nextDeadline(cpu.clock);
    }
    cpu.irqLine = apu.irq || this.mapper.irq;
    cpu.poll();
    cpu.changes = 1;
    cpu.deadline = Math.min(this.ppuDeadline, this.apuDeadline);
    if (!this.fastPaths) {
      this.wakeChips();
    }
  }

  /**
   * Makes the sprite copy that the last instruction asked for. On the console it halts the next
   * fetch; doing it here keeps it in the step of the instruction that is to blame for its cost.
   */
  finishCopy(): void {
    const { cpu } = this;
    const { interruptDue } = cpu;
    this.innerBus = cpu.dataBus;
    cpu.clock++;
    this.beginCycle();
    this.dma.run(cpu.pc);
    cpu.clock--;
    cpu.interruptDue = interruptDue;
    cpu.pollSoon();
  }

  /** The 2A03's registers answer by the CPU's address, even while DMA puts out another. */
  readForDma(address: number, haltedAddress: number): number {
    const byte = isInternal(address) ? this.cpu.dataBus : this.readNow(address);
    return isInternal(haltedAddress) ? this.readInternal(APU_START | (address & 0x1f), byte) : byte;
  }

  /** The PAL chip was mended so that DMA does not disturb registers. */
  repeatHaltedRead(address: number): void {
    if (this.timing.region === 'ntsc') {
      this.readNow(address);
    }
  }

  noteSampleFetch(haltedAddress: number): void {
    this.wakeApu();
    if (isController(haltedAddress) && this.timing.region === 'ntsc') {
      const conflict = this.conflicts[haltedAddress & 1];
      conflict.noteConflict();
      this.blame(conflict.culprit);
    }
  }

  /** The write of the cycle under way. */
  writeNow(address: number, value: number): void {
    const page = this.memory.writable[address >> PAGE_BITS];
    if (page !== UNMAPPED) {
      this.memory.bytes[page + (address & (PAGE_SIZE - 1))] = value;
    } else if (address < APU_START) {
      this.writePpu(address & 7, value);
    } else if (address < CARTRIDGE_START) {
      this.writeInternal(address, value);
    } else {
      this.writeCartridge(address, value);
    }
  }

  /** What a read would give, with no side effect. */
  peek(address: number): number {
    const { cpu, memory } = this;
    const page = memory.readable[address >> PAGE_BITS];
    if (page !== UNMAPPED) {
      return memory.bytes[page + (address & (PAGE_SIZE - 1))];
    }
    if (address >= CARTRIDGE_START) {
      return this.mapper.read(address, cpu.dataBus);
    }
    this.catchUp();
    if (address < APU_START) {
      return this.ports.peek(address & 7);
    }
    if (isController(address)) {
      return (cpu.dataBus & OPEN_CONTROLLER_BITS) | this.controllers[address & 1].peek();
    }
    return address === APU_STATUS ? this.apu.status : cpu.dataBus;
  }

  /** Brings every chip to the end of the CPU's last cycle. This changes nothing that follows. */
  catchUp(): void {
    this.catchUpPpu();
    this.apu.runTo(this.cpu.clock);
  }

  catchUpPpu(): void {
    this.ppu.runTo(this.timing.dotAtEnd(this.cpu.clock));
  }

  /** The dot that the PPU would run next, had it caught up. */
  beam(): { scanline: number; dot: number } {
    const { ppu, timing } = this;
    let position = ppu.position + timing.dotAtEnd(this.cpu.clock) - ppu.clock;
    if (position >= timing.lines * DOTS_PER_LINE - 1) {
      // Only running tells whether the frame's last dot is skipped.
      this.catchUpPpu();
      position = ppu.position;
    }
    return { scanline: Math.floor(position / DOTS_PER_LINE), dot: position % DOTS_PER_LINE };
  }

  /** For after any change from outside. */
  forgetDeadlines(): void {
    this.wakeChips();
    this.pauseAt = 0;
  }

  rebase(cycles: number): void {
    this.cpu.clock -= cycles;
    this.ppu.rebase(this.timing.dotsIn(cycles));
    this.ports.rebase(cycles);
    this.apu.rebase(cycles);
    this.mapper.rebase(cycles);
    for (let port = 0; port < this.controllers.length; port++) {
      this.controllers[port].rebase(cycles);
      this.conflicts[port].rebase(cycles);
    }
    this.forgetDeadlines();
  }

  transferState(state: StateStream): void {
    // The PPU comes after the CPU, so that it owes nothing when the mapper restores its banks.
    state.part('cpu', this.cpu);
    state.part('ppu', this.ppu);
    state.part('ports', this.ports);
    state.part('apu', this.apu);
    state.part('dma', this.dma);
    state.part('memory', this.memory);
    state.part('mapper', this.mapper);
    // The log comes after the mapper, whose restoring of its banks it would take for changes.
    state.part('log', this.ppu.renderer.log);
    this.controllers.forEach((controller, port) => state.part(`controller${port + 1}`, controller));
    this.conflicts.forEach((conflict, port) => state.part(`conflict${port + 1}`, conflict));
    state.part('oamDecay', this.oamDecay);
    state.array('written', this.written);
    this.nmiLine = state.boolean('nmiLine', this.nmiLine);
    this.forgetDeadlines();
  }

  private servePpu(): void {
    const { cpu, ppu, timing } = this;
    ppu.runTo(timing.dotAtEnd(cpu.clock - 1));
    cpu.nmiPending ||= ppu.nmiLine && !this.nmiLine;
    this.nmiLine = ppu.nmiLine;
    const rises = this.mapper.risesUntilIrq();
    const blank = dotsUntilBlankChanges(ppu);
    const dots = rises > 0 ? Math.min(blank, dotsUntilRise(ppu, rises)) : blank;
    this.ppuDeadline = timing.cycleReaching(ppu.clock + dots) + 1;
  }

  private wakeChips(): void {
    this.wakePpu();
    this.wakeApu();
    this.ports.quietUntil = 0;
  }

  private wakePpu(): void {
    this.ppuDeadline = this.cpu.deadline = 0;
  }

  private wakeApu(): void {
    this.apuDeadline = this.cpu.deadline = 0;
  }

  private runPpuToAccess(): void {
    if (this.cpu.clock > 0) {
      this.ppu.runTo(this.timing.dotAtAccess(this.cpu.clock));
    }
  }

  private readNow(address: number): number {
    const { cpu, memory } = this;
    const page = memory.readable[address >> PAGE_BITS];
    if (page !== UNMAPPED) {
      cpu.dataBus = memory.bytes[page + (address & (PAGE_SIZE - 1))];
    } else if (address < APU_START) {
      cpu.dataBus = this.readPpu(address & 7);
    } else if (address < CARTRIDGE_START) {
      return this.readInternal(address, this.innerBus);
    } else {
      cpu.dataBus = this.mapper.read(address, cpu.dataBus);
    }
    return cpu.dataBus;
  }

  private readPpu(port: Port): number {
    const { clock } = this.cpu;
    if (port === Port.Status && clock < this.ports.quietUntil) {
      this.pollHoldsUntil = this.ports.quietUntil;
      return this.ports.readQuietStatus();
    }
    this.cpu.changes = 1;
    this.wakePpu();
    return this.ports.read(port, clock);
  }

  private readInternal(address: number, innerBus: number): number {
    const { cpu } = this;
    cpu.changes = 1;
    if (address === APU_STATUS) {
      // This byte never leaves the chip, so the data pins keep what they had.
      this.wakeApu();
      return this.apu.readStatus(cpu.clock) | (innerBus & OPEN_STATUS_BIT);
    }
    if (isController(address)) {
      const bit = this.controllers[address & 1].read(cpu.clock);
      this.conflicts[address & 1].noteRead(cpu.clock);
      cpu.dataBus = (cpu.dataBus & OPEN_CONTROLLER_BITS) | bit;
    }
    return cpu.dataBus;
  }

  private writePpu(port: Port, value: number): void {
    const { ppu } = this;
    this.runPpuToAccess();
    if (port === Port.Mask && value & ~ppu.writtenMask & Mask.Sprites) {
      this.blame(this.oamDecay.culprit);
    } else if (port === Port.OamData && !ppu.isRendering) {
      this.oamDecay.noteWrite(ppu.renderer.oam.address);
    }
    this.ports.write(port, value);
    if (port <= Port.Mask || (this.mapper.countsA12 && port !== Port.Scroll)) {
      this.wakePpu();
    }
  }

  private writeInternal(address: number, value: number): void {
    const { clock } = this.cpu;
    this.written[address - APU_START] = value;
    if (address === OAM_DMA) {
      this.dma.requestCopy(value);
      this.pauseAt = 0;
    } else if (address === FIRST_CONTROLLER) {
      for (let port = 0; port < this.controllers.length; port++) {
        this.controllers[port].setStrobe((value & 1) !== 0, clock);
        this.conflicts[port].noteStrobe();
      }
    } else if (address <= FRAME_COUNTER) {
      this.apu.write(address, value, clock);
      this.wakeApu();
    }
  }

  private writeCartridge(address: number, value: number): void {
    const { mapper } = this;
    if (mapper.isIrqRegister(address)) {
      this.runPpuToAccess();
      this.wakePpu();
    }
    // Where the CPU and the ROM both drive the bus, a 0 wins.
    const hasConflict = mapper.hasBusConflicts && address >= ROM_START;
    mapper.write(address, hasConflict ? value & this.peek(address) : value, this.cpu.clock);
  }

  private blame(culprit: Culprit): void {
    const address = this.cpu.instructionAddress;
    culprit.blame(address, this.memory.placeAt(address));
  }
}

function isInternal(address: number): boolean {
  return address >= APU_START && address < CARTRIDGE_START;
}

function isController(address: number): boolean {
  return address === FIRST_CONTROLLER || address === SECOND_CONTROLLER;
}
