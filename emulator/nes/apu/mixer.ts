/**
 * The 2A03's two sound pins, which are not linear: a loud channel quietens its neighbours. The
 * formulas are those of the NESdev wiki's "APU Mixer".
 */
import { StepSynthesizer } from '../../sound/step-synthesizer';
import type { Stateful, StateStream } from '../../state';

export const SOUND_CHANNELS = ['Pulse 1', 'Pulse 2', 'Triangle', 'Noise', 'DMC'];

/** The Famicom's filters. The NES adds a steeper one, which takes away most of the bass. */
const HIGH_PASS_HERTZ = 37;
const LOW_PASS_HERTZ = 14_000;

/** Levels count in this unit. Whole numbers add up the same in any order, and need no allocation. */
const LEVEL_UNIT = 2 ** -16;

const PULSE_LEVELS = Int32Array.from({ length: 31 }, (_, sum) =>
  Math.round(95.88 / (8128 / sum + 100) / LEVEL_UNIT),
);

/** By DMC level, then triangle, then noise. */
const OTHER_LEVELS = Uint16Array.from({ length: 128 * 16 * 16 }, (_, index) => {
  const load = ((index >> 4) & 15) / 8227 + (index & 15) / 12241 + (index >> 8) / 22638;
  return Math.round(159.79 / (1 / load + 100) / LEVEL_UNIT);
});

/** The triangle wakes at the top of its wave. */
const POWER_ON_LEVEL = OTHER_LEVELS[15 << 4];

export class Mixer implements Stateful {
  private readonly synthesizer: StepSynthesizer;
  private frameStart = 0;
  private pulseLevel = 0;
  private otherLevel = POWER_ON_LEVEL;
  /** The bits of each pin's input that are not muted. */
  private firstPulseMask = 0x0f;
  private secondPulseMask = 0x0f;
  private otherMask = 0x7fff;

  constructor(cyclesPerSecond: number) {
    this.synthesizer = new StepSynthesizer({
      cyclesPerSecond,
      highPass: HIGH_PASS_HERTZ,
      lowPass: LOW_PASS_HERTZ,
    });
  }

  /** Bit n silences the nth of SOUND_CHANNELS. */
  mute(channels: number): void {
    const unlessMuted = (channel: number, bits: number): number =>
      channels & (1 << channel) ? 0 : bits;
    this.firstPulseMask = unlessMuted(0, 0x0f);
    this.secondPulseMask = unlessMuted(1, 0x0f);
    this.otherMask = unlessMuted(2, 0xf0) | unlessMuted(3, 0x0f) | unlessMuted(4, 0x7f00);
  }

  setPulses(cycle: number, first: number, second: number): void {
    const level = PULSE_LEVELS[(first & this.firstPulseMask) + (second & this.secondPulseMask)];
    if (level !== this.pulseLevel) {
      this.synthesizer.addStep(cycle - this.frameStart, level - this.pulseLevel);
      this.pulseLevel = level;
    }
  }

  /** `isHiss` allows a cheaper step, for a change that only white noise made. */
  setOthers(cycle: number, triangle: number, noise: number, dmc: number, isHiss: boolean): void {
    const level = OTHER_LEVELS[((dmc << 8) | (triangle << 4) | noise) & this.otherMask];
    const change = level - this.otherLevel;
    this.otherLevel = level;
    if (isHiss) {
      this.synthesizer.addNoiseStep(cycle - this.frameStart, change);
    } else if (change !== 0) {
      this.synthesizer.addStep(cycle - this.frameStart, change);
    }
  }

  endFrame(cycle: number): void {
    this.synthesizer.endFrame(cycle - this.frameStart);
    this.frameStart = cycle;
    const samples = this.synthesizer.samples();
    for (let index = 0; index < samples.length; index++) {
      samples[index] *= LEVEL_UNIT;
    }
  }

  samples(): Float32Array {
    return this.synthesizer.samples();
  }

  rebase(cycles: number): void {
    this.frameStart -= cycles;
  }

  transferState(state: StateStream): void {
    this.frameStart = state.integer('frameStart', this.frameStart);
    this.pulseLevel = state.integer('pulseLevel', this.pulseLevel);
    this.otherLevel = state.integer('otherLevel', this.otherLevel);
    state.part('synthesizer', this.synthesizer);
  }
}
