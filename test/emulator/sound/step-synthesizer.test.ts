import { expect, test } from 'vitest';
import { restoreSnapshot, takeSnapshot } from '../../../emulator/snapshot';
import { StepSynthesizer } from '../../../emulator/sound/step-synthesizer';
import { amplitudeAt } from './measure';

const cyclesPerSecond = 1_800_000;
const frameCycles = 29_781;

/** Half a second of a square wave of height 1. */
function squareWave(frequency, filters = {}) {
  const synthesizer = new StepSynthesizer({ cyclesPerSecond, ...filters });
  const samples = [];
  let cycle = 0;
  let change = 1;
  for (let frame = 0; frame < 30; frame++) {
    for (; cycle < frameCycles; cycle += cyclesPerSecond / frequency / 2) {
      synthesizer.addStep(cycle, change);
      change = -change;
    }
    synthesizer.endFrame(frameCycles);
    cycle -= frameCycles;
    samples.push(...synthesizer.samples());
  }
  return samples;
}

test('frames add up to 48,000 samples a second', () => {
  expect(squareWave(100)).toHaveLength(Math.floor((30 * frameCycles * 48_000) / cyclesPerSecond));
});

test('a square wave keeps its harmonics, and those too high to sample do not fold back', () => {
  const samples = squareWave(4500);
  expect(amplitudeAt(samples, 4500)).toBeCloseTo(2 / Math.PI, 1);
  expect(amplitudeAt(samples, 13_500)).toBeGreaterThan(0.15);
  // Plain sampling would leave these only 17 and 19 dB down.
  const sixtyDecibelsDown = amplitudeAt(samples, 4500) / 1000;
  expect(amplitudeAt(samples, 48_000 - 7 * 4500)).toBeLessThan(sixtyDecibelsDown);
  expect(amplitudeAt(samples, 48_000 - 9 * 4500)).toBeLessThan(sixtyDecibelsDown);
});

test.each([
  [{ highPass: 500 }, Math.SQRT1_2],
  [{ highPass: 500, lowPass: 500 }, 0.5],
  [{ lowPass: 500 }, Math.SQRT1_2],
])('the filter %j takes 3 dB off at each corner', (filters, gain) => {
  const ratio = amplitudeAt(squareWave(500, filters), 500) / amplitudeAt(squareWave(500), 500);
  expect(Math.abs(ratio - gain)).toBeLessThan(0.04);
});

test.each(['addStep', 'addNoiseStep'])('%s past the end of a frame lands in the next', (method) => {
  const synthesizer = new StepSynthesizer({ cyclesPerSecond });
  synthesizer[method](frameCycles + 500, 0.25);
  synthesizer.endFrame(frameCycles);
  expect(Math.max(...synthesizer.samples())).toBe(0);
  synthesizer.endFrame(frameCycles);
  expect(synthesizer.samples().at(-1)).toBeCloseTo(0.25, 6);
});

test('a snapshot holds both the last frame and the steps of the current one', () => {
  const options = { cyclesPerSecond, highPass: 90, lowPass: 14_000 };
  const original = new StepSynthesizer(options);
  original.addStep(20_000, 1);
  original.endFrame(frameCycles);
  original.addStep(100, -0.5);
  const copy = new StepSynthesizer(options);
  restoreSnapshot(copy, takeSnapshot(original));
  expect(copy.samples()).toEqual(original.samples());
  original.endFrame(frameCycles);
  copy.endFrame(frameCycles);
  expect(copy.samples()).toEqual(original.samples());
});

test.each(['addStep', 'addNoiseStep'])('the order of calls to %s changes no bit', (method) => {
  const steps = Array.from({ length: 500 }, (_, index) => [
    index * 7,
    (((index * 7_919_333) % 2 ** 24) - 2 ** 23) / 2 ** 24,
  ]);
  const stateAfter = (ordered) => {
    const synthesizer = new StepSynthesizer({ cyclesPerSecond });
    ordered.forEach(([cycle, change]) => synthesizer[method](cycle, change));
    return takeSnapshot(synthesizer);
  };
  expect(stateAfter(steps.toReversed())).toEqual(stateAfter(steps));
});
