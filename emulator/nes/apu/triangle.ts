import type { StateStream } from '../../state';
import { Channel } from './channel';

/** Holds both the linear counter and the length counter. */
const HOLD = 0x80;
/** Shorter periods are far above hearing, where only the wave's mean gets through. */
const SHORTEST_AUDIBLE_PERIOD = 2;
const MEAN_LEVEL = 7;

export class Triangle extends Channel {
  period = 0;
  linearCounter = 0;
  private control = 0;
  private linearReloads = false;
  private phase = 0;

  get isRunning(): boolean {
    return this.linearCounter > 0 && this.length.value > 0;
  }

  /** A stopped triangle holds its level. */
  get output(): number {
    if (this.period < SHORTEST_AUDIBLE_PERIOD && this.isRunning) {
      return MEAN_LEVEL;
    }
    return this.phase < 16 ? 15 - this.phase : this.phase - 16;
  }

  write(register: number, value: number): void {
    if (register === 0) {
      this.control = value;
      this.length.isHalted = (value & HOLD) !== 0;
    } else if (register === 2) {
      this.period = (this.period & 0x700) | value;
    } else if (register === 3) {
      this.period = (this.period & 0xff) | ((value & 7) << 8);
      this.length.load(value);
      this.linearReloads = true;
    }
  }

  step(): void {
    this.nextStep += this.period + 1;
    this.phase = (this.phase + 1) & 31;
  }

  skipIfSilent(end: number): void {
    if (!this.isRunning) {
      this.skipSteps(end, this.period + 1);
    } else if (this.period < SHORTEST_AUDIBLE_PERIOD) {
      this.phase = (this.phase + this.skipSteps(end, this.period + 1)) & 31;
    }
  }

  clockLinearCounter(): void {
    this.linearCounter = this.linearReloads
      ? this.control & ~HOLD
      : Math.max(0, this.linearCounter - 1);
    this.linearReloads &&= (this.control & HOLD) !== 0;
  }

  reset(): void {
    this.phase = 0;
  }

  override transferState(state: StateStream): void {
    super.transferState(state);
    this.period = state.integer('period', this.period, [0, 0x7ff]);
    this.linearCounter = state.integer('linearCounter', this.linearCounter);
    this.control = state.integer('control', this.control);
    this.linearReloads = state.boolean('linearReloads', this.linearReloads);
    this.phase = state.integer('phase', this.phase);
  }
}
