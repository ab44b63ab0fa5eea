/**
 * The 2A03's sound. Like the PPU it lags until it is needed. `runTo` then goes from one timer's
 * step to the next, and passes over a silent channel in a single jump.
 */
import type { Stateful, StateStream } from '../../state';
import type { Timing } from '../timing';
import type { Channel } from './channel';
import { Dmc } from './dmc';
import { FrameClock, FrameCounter } from './frame-counter';
import { Mixer } from './mixer';
import { Noise } from './noise';
import { Pulse } from './pulse';
import { Triangle } from './triangle';

export const APU_START = 0x4000;
export const APU_STATUS = 0x4015;
export const FRAME_COUNTER = 0x4017;

enum ApuStatus {
  Dmc = 0x10,
  FrameIrq = 0x40,
  DmcIrq = 0x80,
}

/** Noise that steps faster than this is a hiss, in which aliasing cannot be heard. */
const SLOWEST_HISS = 32;

export class Apu implements Stateful {
  readonly firstPulse = new Pulse(1);
  readonly secondPulse = new Pulse(0);
  readonly triangle = new Triangle();
  readonly noise: Noise;
  readonly dmc: Dmc;
  readonly frameCounter: FrameCounter;
  readonly mixer: Mixer;
  /** In the order of their registers, and of their bits in $4015. */
  private readonly channels: readonly Channel[];

  constructor({ region, cyclesPerSecond }: Timing) {
    this.noise = new Noise(region);
    this.dmc = new Dmc(region);
    this.frameCounter = new FrameCounter(region);
    this.mixer = new Mixer(cyclesPerSecond);
    this.channels = [this.firstPulse, this.secondPulse, this.triangle, this.noise];
  }

  get irq(): boolean {
    return this.dmc.irq || this.frameCounter.irq;
  }

  /** $4015, but for bit 5, which nothing drives. */
  get status(): number {
    let status = this.dmc.bytesLeft > 0 ? ApuStatus.Dmc : 0;
    for (let index = 0; index < this.channels.length; index++) {
      status |= this.channels[index].length.value > 0 ? 1 << index : 0;
    }
    status |= this.frameCounter.irqFlag ? ApuStatus.FrameIrq : 0;
    return status | (this.dmc.irq ? ApuStatus.DmcIrq : 0);
  }

  /** The first cycle from `cycle` on that may begin with a new IRQ level, or be halted for DMA. */
  nextDeadline(cycle: number): number {
    return Math.min(this.frameCounter.nextIrqChange + 1, this.dmc.nextFetch(cycle));
  }

  runTo(cycle: number): void {
    const { frameCounter } = this;
    while (frameCounter.nextEvent <= cycle) {
      const eventCycle = frameCounter.nextEvent;
      this.runChannels(eventCycle);
      const clock = frameCounter.runEvent();
      if (clock !== FrameClock.None) {
        this.clockFrame(clock);
        this.updateOutput(eventCycle);
      }
    }
    this.runChannels(cycle);
  }

  readStatus(cycle: number): number {
    this.runTo(cycle);
    this.frameCounter.acknowledge(cycle);
    return this.status;
  }

  write(address: number, value: number, cycle: number): void {
    this.runTo(cycle);
    const unit = (address - APU_START) >> 2;
    const register = address & 3;
    if (unit < this.channels.length && this.frameCounter.clocksLengthsOn(cycle + 1)) {
      this.channels[unit].length.clockEarly();
    }
    if (unit < 2) {
      (unit === 0 ? this.firstPulse : this.secondPulse).write(register, value);
    } else if (unit === 2) {
      this.triangle.write(register, value);
    } else if (unit === 3) {
      this.noise.write(register, value);
    } else if (unit === 4) {
      this.dmc.write(register, value);
    } else if (address === APU_STATUS) {
      this.enableChannels(value, cycle);
    } else if (address === FRAME_COUNTER) {
      this.frameCounter.write(value, cycle);
    }
    this.updateOutput(cycle);
  }

  /** Reset silences the channels, and writes $4017 again with what it last held. */
  reset(cycle: number): void {
    this.runTo(cycle);
    this.triangle.reset();
    this.dmc.output &= 1;
    this.frameCounter.irqFlag = false;
    this.frameCounter.write(this.frameCounter.register, cycle - 2);
    this.write(APU_STATUS, 0, cycle);
  }

  mute(channels: number, cycle: number): void {
    this.runTo(cycle);
    this.mixer.mute(channels);
    this.updateOutput(cycle);
  }

  /** For after any change to a channel, which must have run up to `cycle`. */
  updateOutput(cycle: number): void {
    const { firstPulse, secondPulse, triangle, noise, mixer } = this;
    firstPulse.updateVolume();
    secondPulse.updateVolume();
    noise.updateVolume();
    mixer.setPulses(cycle, firstPulse.output, secondPulse.output);
    mixer.setOthers(cycle, triangle.output, noise.output, this.dmc.output, false);
  }

  endFrame(cycle: number): void {
    this.runTo(cycle);
    this.mixer.endFrame(cycle);
  }

  rebase(cycles: number): void {
    for (let index = 0; index < this.channels.length; index++) {
      this.channels[index].nextStep -= cycles;
    }
    this.dmc.rebase(cycles);
    this.frameCounter.rebase(cycles);
    this.mixer.rebase(cycles);
  }

  transferState(state: StateStream): void {
    state.part('firstPulse', this.firstPulse);
    state.part('secondPulse', this.secondPulse);
    state.part('triangle', this.triangle);
    state.part('noise', this.noise);
    state.part('dmc', this.dmc);
    state.part('frameCounter', this.frameCounter);
    state.part('mixer', this.mixer);
  }

  private enableChannels(bits: number, cycle: number): void {
    for (let index = 0; index < this.channels.length; index++) {
      this.channels[index].length.enable((bits & (1 << index)) !== 0);
    }
    this.dmc.enable((bits & ApuStatus.Dmc) !== 0, cycle);
  }

  private clockFrame(clock: FrameClock): void {
    this.firstPulse.envelope.clock();
    this.secondPulse.envelope.clock();
    this.noise.envelope.clock();
    this.triangle.clockLinearCounter();
    if (clock === FrameClock.Half) {
      for (const channel of this.channels) {
        channel.length.clock();
      }
      this.firstPulse.clockSweep();
      this.secondPulse.clockSweep();
    }
  }

  private runChannels(end: number): void {
    this.runPulses(end);
    this.runOthers(end);
  }

  private runPulses(end: number): void {
    const { firstPulse, secondPulse, mixer } = this;
    firstPulse.skipIfSilent(end);
    secondPulse.skipIfSilent(end);
    for (;;) {
      const cycle = Math.min(firstPulse.nextStep, secondPulse.nextStep);
      if (cycle > end) {
        return;
      }
      (firstPulse.nextStep === cycle ? firstPulse : secondPulse).step();
      mixer.setPulses(cycle, firstPulse.output, secondPulse.output);
    }
  }

  private runOthers(end: number): void {
    const { triangle, noise, dmc, mixer } = this;
    const isHiss = noise.cyclesPerStep <= SLOWEST_HISS && !noise.isTonal;
    triangle.skipIfSilent(end);
    noise.skipIfSilent(end);
    for (;;) {
      const cycle = Math.min(triangle.nextStep, dmc.nextStep);
      const triangleLevel = triangle.output;
      const noiseEnd = Math.min(cycle, end);
      while (noise.nextStep <= noiseEnd) {
        const noiseCycle = noise.nextStep;
        noise.step();
        mixer.setOthers(noiseCycle, triangleLevel, noise.output, dmc.output, isHiss);
      }
      if (cycle > end) {
        return;
      }
      if (triangle.nextStep === cycle) {
        triangle.step();
      } else {
        dmc.step();
      }
      mixer.setOthers(cycle, triangle.output, noise.output, dmc.output, false);
    }
  }
}
