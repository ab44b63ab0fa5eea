/**
 * The 2A03's two DMA units. Either halts the CPU on a read, which the CPU then repeats on every
 * cycle that they leave free. They read on get cycles and write on put cycles, and the lengths of
 * the stalls follow from that.
 */
import { PAGE_BITS, PAGE_SIZE, UNMAPPED } from '../6502/cpu';
import type { Stateful, StateStream } from '../state';
import { OAM_SIZE } from './ppu/oam';
import { isGetCycle, VERTICAL_BLANK_LINE } from './timing';
import type { Wiring } from './wiring';

export const OAM_DMA = 0x4014;
const OAM_DATA = 0x2004;
const NONE = -1;
/** The DMC spends a cycle halting and one more idle before it may read. */
const DMC_LEAD_CYCLES = 2;
/** A whole copy lasts less than this. */
const LINES_PER_COPY = 6;

export class Dma implements Stateful {
  /** The page that was written to $4014 and is yet to be copied, or NONE. */
  private page = NONE;

  constructor(private readonly wiring: Wiring) {}

  get wantsToCopy(): boolean {
    return this.page !== NONE;
  }

  requestCopy(page: number): void {
    this.page = page;
  }

  /** Starts in a cycle that has begun, and ends having begun the one that the CPU gets back. */
  run(haltedAddress: number): void {
    const { wiring } = this;
    const { cpu, apu } = wiring;
    const firstCycle = cpu.clock;
    let source = this.page << 8;
    let bytesLeft = this.wantsToCopy ? OAM_SIZE : 0;
    let carried = NONE;
    let dmcLead = 0;
    this.page = NONE;
    do {
      const isGet = isGetCycle(cpu.clock);
      const dmcReads = isGet && dmcLead >= DMC_LEAD_CYCLES;
      const copyReads = isGet && bytesLeft > 0 && cpu.clock > firstCycle;
      if (dmcLead < DMC_LEAD_CYCLES) {
        dmcLead = apu.dmc.wantsByte(cpu.clock) ? dmcLead + 1 : 0;
      }
      if (dmcReads) {
        this.fetchSample(haltedAddress);
        dmcLead = 0;
      } else if (copyReads && this.canHurry(source, haltedAddress)) {
        const count = this.hurry(source, bytesLeft);
        source += count;
        bytesLeft -= count;
      } else if (copyReads) {
        carried = wiring.readForDma(source, haltedAddress);
        wiring.watcher?.dmaRead(source, carried);
        source++;
      } else if (carried !== NONE) {
        cpu.dataBus = carried;
        wiring.writeNow(OAM_DATA, carried);
        wiring.watcher?.dmaWrite();
        carried = NONE;
        bytesLeft--;
      } else {
        wiring.repeatHaltedRead(haltedAddress);
      }
      cpu.clock++;
      wiring.beginCycle();
    } while (bytesLeft > 0 || dmcLead >= DMC_LEAD_CYCLES || apu.dmc.wantsByte(cpu.clock));
  }

  transferState(state: StateStream): void {
    this.page = state.integer('page', this.page);
  }

  /** Whether the next byte, at least, is a plain copy that nothing watches or disturbs. */
  private canHurry(source: number, haltedAddress: number): boolean {
    const { cpu, memory, ppu, watcher } = this.wiring;
    const isPlain =
      watcher === undefined &&
      cpu.deadline > cpu.clock + 1 &&
      memory.readable[source >> PAGE_BITS] !== UNMAPPED &&
      memory.readable[haltedAddress >> PAGE_BITS] !== UNMAPPED;
    if (!isPlain) {
      return false;
    }
    this.wiring.catchUpPpu();
    return ppu.line >= VERTICAL_BLANK_LINE && ppu.line < ppu.timing.preRenderLine - LINES_PER_COPY;
  }

  /** Copies bytes up to the deadline, and ends in the last one's put cycle. Returns how many. */
  private hurry(source: number, most: number): number {
    const { cpu, memory, ppu, oamDecay } = this.wiring;
    const { oam } = ppu.renderer;
    const count = Math.min(most, (cpu.deadline - cpu.clock) >> 1);
    const start = memory.readable[source >> PAGE_BITS] + (source & (PAGE_SIZE - 1));
    for (let index = 0; index < count - 1; index++) {
      oamDecay.noteWrite(oam.address);
      oam.append(memory.bytes[start + index]);
    }
    cpu.clock += 2 * count - 1;
    cpu.dataBus = memory.bytes[start + count - 1];
    this.wiring.writeNow(OAM_DATA, cpu.dataBus);
    return count;
  }

  private fetchSample(haltedAddress: number): void {
    const { wiring } = this;
    const { cpu, apu } = wiring;
    const { address } = apu.dmc;
    const byte = wiring.readForDma(address, haltedAddress);
    apu.runTo(cpu.clock);
    apu.dmc.receive(byte, cpu.clock);
    wiring.noteSampleFetch(haltedAddress);
    wiring.watcher?.dmaRead(address, byte);
  }
}
