import { SAMPLE_RATE } from '../../hardware/console';
import type { Stateful, StateStream } from '../state';
import { KERNEL_PHASES, KERNEL_WIDTH, makeStepKernel } from './step-kernel';

export interface SynthesizerOptions {
  readonly cyclesPerSecond: number;
  /** The corner, in hertz, of a first-order high-pass filter. */
  readonly highPass?: number;
  /** The corner, in hertz, of a first-order low-pass filter. */
  readonly lowPass?: number;
}

/** 25 ms, which is longer than any frame of either console. */
const MOST_SAMPLES = 1200;

/** Filters that fade out are cut off here, because denormal numbers are very slow. */
const SILENCE = 1e-12;

const kernel = makeStepKernel();

/**
 * Turns the level changes of a sound chip into samples, free of the aliasing that sampling a square
 * wave would give. The cost follows the number of changes, not the chip's clock.
 *
 * Call `addStep` for each change, in any order, then `endFrame`, and read `samples`. If the changes
 * are multiples of 2^-24, the order makes no difference even to the last bit.
 */
export class StepSynthesizer implements Stateful {
  private readonly samplesPerCycle: number;
  private readonly highPassDecay: number;
  private readonly lowPassDecay: number;

  /** The difference between each sample of the current frame and the one before it. */
  private readonly differences = new Float64Array(MOST_SAMPLES + 2 * KERNEL_WIDTH);
  private readonly output = new Float32Array(MOST_SAMPLES);
  /** Views of `output` by length. Frames have only a few lengths, so none need allocate. */
  private readonly views = new Map<number, Float32Array>();
  private sampleCount = 0;
  /** How far into a sample the current frame began. */
  private startFraction = 0;
  private highPass = 0;
  private lowPass = 0;

  constructor({ cyclesPerSecond, highPass, lowPass }: SynthesizerOptions) {
    this.samplesPerCycle = SAMPLE_RATE / cyclesPerSecond;
    this.highPassDecay = decayAt(highPass ?? 0);
    this.lowPassDecay = decayAt(lowPass ?? Infinity);
  }

  /** The level moves by `change`, `cycle` cycles into the frame. That may lie past the frame's end. */
  addStep(cycle: number, change: number): void {
    const position = this.startFraction + cycle * this.samplesPerCycle;
    const first = position | 0;
    const taps = (((position - first) * KERNEL_PHASES) | 0) * KERNEL_WIDTH;
    const differences = this.differences;
    for (let tap = 0; tap < KERNEL_WIDTH; tap += 4) {
      differences[first + tap] += change * kernel[taps + tap];
      differences[first + tap + 1] += change * kernel[taps + tap + 1];
      differences[first + tap + 2] += change * kernel[taps + tap + 2];
      differences[first + tap + 3] += change * kernel[taps + tap + 3];
    }
  }

  /** Like `addStep`, for an eighth of the work, with aliasing that cannot be heard in noise. */
  addNoiseStep(cycle: number, change: number): void {
    const position = this.startFraction + cycle * this.samplesPerCycle;
    const first = position | 0;
    const late = (change * (((position - first) * KERNEL_PHASES) | 0)) / KERNEL_PHASES;
    this.differences[first + KERNEL_WIDTH / 2 - 1] += change - late;
    this.differences[first + KERNEL_WIDTH / 2] += late;
  }

  /** Makes the samples of a frame that lasted `cycles`. Cycles then count from its end. */
  endFrame(cycles: number): void {
    const end = this.startFraction + cycles * this.samplesPerCycle;
    this.startFraction = end - Math.floor(end);
    this.sampleCount = Math.min(Math.floor(end), MOST_SAMPLES);
    this.filter(this.sampleCount);
    this.differences.copyWithin(0, this.sampleCount);
    this.differences.fill(0, this.differences.length - this.sampleCount);
  }

  /** The last finished frame, valid until the next one ends. */
  samples(): Float32Array {
    let view = this.views.get(this.sampleCount);
    if (view === undefined) {
      view = this.output.subarray(0, this.sampleCount);
      this.views.set(this.sampleCount, view);
    }
    return view;
  }

  transferState(state: StateStream): void {
    state.array('differences', this.differences);
    state.array('output', this.output);
    this.sampleCount = state.integer('sampleCount', this.sampleCount, [0, MOST_SAMPLES]);
    this.startFraction = state.float('startFraction', this.startFraction, [0, 1]);
    this.highPass = state.float('firstHighPass', this.highPass);
    this.lowPass = state.float('lowPass', this.lowPass);
  }

  private filter(count: number): void {
    const { differences, output, highPassDecay, lowPassDecay } = this;
    const lowPassGain = 1 - lowPassDecay;
    let { highPass, lowPass } = this;
    for (let index = 0; index < count; index++) {
      // A high-pass filter is a sum of differences that leaks.
      highPass = highPass * highPassDecay + differences[index];
      lowPass = lowPass * lowPassDecay + highPass * lowPassGain;
      output[index] = lowPass;
    }
    this.highPass = silenced(highPass);
    this.lowPass = silenced(lowPass);
  }
}

/** What is left of a first-order filter's level after one sample. */
function decayAt(corner: number): number {
  return Math.exp((-2 * Math.PI * corner) / SAMPLE_RATE);
}

function silenced(level: number): number {
  return Math.abs(level) < SILENCE ? 0 : level;
}
