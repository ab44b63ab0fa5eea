/** Turns what happens on the buses into calls of an observer. It exists only while there is one. */
import { FirstPlace, NOWHERE } from '../../hardware/memory';
import { hex } from '../../hardware/numbers';
import type { CpuWatcher } from '../6502/cpu';
import { Access, type Interrupt, type MachineEvent, type Observer } from '../observer';
import { APU_START } from './apu/apu';
import { OAM_DMA } from './dma';
import { cpuPlace, videoPlace } from './inspection/spaces';
import { ROM_START } from './memory-map';
import { Port } from './ppu/ports';
import { DOTS_PER_LINE, NEVER } from './timing';
import { PPU_START, type Wiring } from './wiring';

const LOCKED_IN_WARM_UP = [Port.Control, Port.Mask, Port.Scroll, Port.Address];

export class Watcher implements CpuWatcher {
  private reportedHit = NEVER;
  private hasReportedCopy = false;

  constructor(
    private readonly wiring: Wiring,
    readonly observer: Observer,
  ) {
    this.skipPastEvents();
  }

  /** What happened before now, or before a state was loaded, is not news. */
  skipPastEvents(): void {
    this.wiring.catchUpPpu();
    this.reportedHit = this.wiring.ppu.renderer.hitPosition;
  }

  /** The PPU must have caught up. */
  reportSpriteZeroHit(): void {
    const { hitPosition } = this.wiring.ppu.renderer;
    const isNew = hitPosition !== this.reportedHit && hitPosition !== NEVER;
    this.reportedHit = hitPosition;
    if (isNew) {
      const line = Math.floor(hitPosition / DOTS_PER_LINE);
      this.observer.event('sprite-zero-hit', line, hitPosition % DOTS_PER_LINE);
    }
  }

  read(address: number, value: number, access: Access): void {
    const place = this.wiring.memory.placeAt(address);
    if (place === NOWHERE) {
      this.readRegister(address, value, access);
    } else {
      this.observer.read(address, place, value, access);
    }
  }

  write(address: number, value: number, access: Access): void {
    if (address >= PPU_START) {
      this.writeBeyondRam(address, value, access);
      return;
    }
    const { memory, cpu } = this.wiring;
    const previous = memory.ram[address & (memory.ram.length - 1)];
    cpu.writeCycle(address, value);
    this.observer.write(address, memory.placeAt(address), value, previous, access);
  }

  dmaRead(address: number, value: number): void {
    this.observer.read(address, cpuPlace(this.wiring, address), value, Access.Dma);
  }

  dmaWrite(): void {
    if (!this.wiring.ppu.isRendering) {
      this.reportOamWrite(Access.Dma);
    } else if (!this.hasReportedCopy) {
      this.hasReportedCopy = true;
      this.reportRendering('The sprite DMA wrote to OAM');
    }
  }

  interrupt(kind: Interrupt, returnAddress: number): void {
    this.observer.interrupt(kind, returnAddress);
  }

  jam(): void {
    this.reportEvent('jam');
  }

  private readRegister(address: number, value: number, access: Access): void {
    const { wiring, observer } = this;
    const { ppu, ports } = wiring;
    const wasRendering = ppu.isRendering;
    const port = portAt(address);
    observer.read(address, cpuPlace(wiring, address), value, access);
    const reached = ports.reachedAddress;
    if (port === Port.OamData && !wasRendering) {
      observer.read(reached, FirstPlace.Oam + reached, value, Access.Port);
    } else if (port === Port.Data && wasRendering) {
      this.reportRendering('PPUDATA was read');
    } else if (port === Port.Data) {
      observer.read(reached, videoPlace(wiring, reached), ppu.peek(reached), Access.Port);
    }
  }

  private writeBeyondRam(address: number, value: number, access: Access): void {
    const { wiring, observer } = this;
    const { memory, mapper, ppu } = wiring;
    const place = cpuPlace(wiring, address);
    const before = memory.placeAt(address) === NOWHERE ? value : wiring.peek(address);
    memory.switched = false;
    wiring.cpu.writeCycle(address, value);

    // The observer may look at the PPU, which moves it on, so the facts are taken first.
    const { isRendering, isWarmingUp } = ppu;
    const hasSwitched: boolean = memory.switched;
    observer.write(address, place, value, address >= ROM_START ? value : before, access);
    const port = portAt(address);
    if (port !== undefined) {
      this.reportPortWrite(port, value, isRendering, isWarmingUp);
    } else if (address === OAM_DMA) {
      this.hasReportedCopy = false;
    } else if (address >= ROM_START && mapper.hasBusConflicts && before !== value) {
      const bytes = `${hex(value)} was written to ${hex(address)}, where the ROM holds ${hex(before)}`;
      observer.hazard('bus-conflict', `${bytes}.`);
    }
    if (hasSwitched) {
      this.reportEvent('bank-switch');
    }
  }

  private reportPortWrite(
    port: Port,
    value: number,
    wasRendering: boolean,
    wasWarmingUp: boolean,
  ): void {
    const { wiring, observer } = this;
    const { reachedAddress, overwritten } = wiring.ports;
    if (port <= Port.OamData) {
      // The forecast of the next sprite 0 hit no longer holds.
      wiring.pauseAt = 0;
    }
    if (port === Port.Data) {
      const place = videoPlace(wiring, reachedAddress);
      const stored = wiring.ppu.peek(reachedAddress);
      observer.write(reachedAddress, place, stored, overwritten, Access.Port);
    } else if (port === Port.OamData && !wasRendering) {
      this.reportOamWrite(Access.Port);
    }

    if (wasRendering && (port === Port.Data || port === Port.OamData)) {
      this.reportRendering(`${port === Port.Data ? 'PPUDATA' : 'OAMDATA'} was written`);
    } else if (wasWarmingUp && LOCKED_IN_WARM_UP.includes(port) && value !== 0) {
      // These registers hold 0 after a reset, so nothing is lost by writing that.
      const write = `${hex(value)} was written to ${hex(PPU_START + port)}`;
      observer.hazard('ppu-warm-up', `${write} before the PPU had warmed up.`);
    }
  }

  private reportOamWrite(access: Access): void {
    const { reachedAddress, overwritten } = this.wiring.ports;
    const stored = this.wiring.ppu.renderer.oam.bytes[reachedAddress];
    this.observer.write(
      reachedAddress,
      FirstPlace.Oam + reachedAddress,
      stored,
      overwritten,
      access,
    );
  }

  private reportRendering(what: string): void {
    const detail = `${what} on scanline ${this.wiring.ppu.line}, while the PPU was rendering.`;
    this.observer.hazard('vram-while-rendering', detail);
  }

  private reportEvent(kind: MachineEvent): void {
    const { scanline, dot } = this.wiring.beam();
    this.observer.event(kind, scanline, dot);
  }
}

function portAt(address: number): Port | undefined {
  return address >= PPU_START && address < APU_START ? address & 7 : undefined;
}
