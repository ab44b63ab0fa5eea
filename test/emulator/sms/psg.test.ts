import { expect, test } from 'vitest';
import { SAMPLE_RATE } from '../../../hardware/console';
import { amplitudeAt } from '../sound/measure';
import { idleConsole, out, runFrames } from './console';

const NTSC = 3_579_545;

/** The first harmonic of a square wave between 0 and a quarter. */
const FULL_TONE = 0.5 / Math.PI;

function record(machine, frames = 20) {
  return Array.from({ length: frames }, () => {
    machine.run();
    return [...machine.sound()];
  }).flat();
}

function playing(bytes, options = {}) {
  const machine = idleConsole(options);
  out(machine, 0x7f, ...bytes);
  runFrames(machine, 8);
  return machine;
}

function tone(channel, period, attenuation = 0) {
  const select = 0x80 | (channel << 5);
  return [select | (period & 15), period >> 4, select | 0x10 | attenuation];
}

/** Counts rises through the middle, with a margin that the ringing of an edge cannot cross. */
function risesPerSecond(samples, low = -0.01, high = 0.03) {
  let rises = 0;
  let isHigh = true;
  for (const sample of samples) {
    rises += Number(!isHigh && sample > high);
    isHigh = isHigh ? sample > low : sample > high;
  }
  return (rises * SAMPLE_RATE) / samples.length;
}

const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);

test.each([
  [0, 254, 'ntsc', NTSC],
  [1, 1023, 'ntsc', NTSC],
  [2, 30, 'pal', 3_546_893],
])('tone %i with period %i on %s is at clock / 32n', (channel, period, region, clock) => {
  const samples = record(playing(tone(channel, period), { region }));
  const pitch = clock / 32 / period;
  expect(Math.abs(risesPerSecond(samples) - pitch)).toBeLessThan(4);
  expect(amplitudeAt(samples, pitch) / FULL_TONE).toBeCloseTo(1, 1);
});

test.each([1, 7, 14])('attenuation %i takes off 2 dB a step', (attenuation) => {
  const level = (step) => amplitudeAt(record(playing(tone(0, 254, step))), NTSC / 32 / 254);
  expect(20 * Math.log10(level(attenuation) / level(0))).toBeCloseTo(-2 * attenuation, 1);
});

test('a note lasts until attenuation 15, which a data byte can also set', () => {
  const machine = playing(tone(0, 254));
  out(machine, 0x7f, 0x0f);
  expect(amplitudeAt(record(machine, 1), 440)).toBeLessThan(0.002);
  runFrames(machine, 10);
  expect(peak(record(machine))).toBeLessThan(1e-6);
});

test.each([0, 1])('period %i is a steady level that follows the volume', (period) => {
  const machine = playing(tone(0, period, 15));
  out(machine, 0x7f, 0x90);
  const samples = record(machine, 1);
  expect(Math.min(...samples.slice(12, 40))).toBeGreaterThan(0.22);
});

test('a tone above hearing is silent', () => {
  expect(peak(record(playing(tone(0, 3))))).toBeLessThan(1e-4);
});

test.each([
  [0, 16],
  [1, 32],
  [2, 64],
  [3, 50],
])('periodic noise at rate %i repeats after 16 waves of period %i', (rate, period) => {
  const samples = record(playing([...tone(2, 50, 15), 0xe0 | rate, 0xf0]));
  expect(Math.abs(risesPerSecond(samples, 0.02, 0.15) - NTSC / 32 / period / 16)).toBeLessThan(4);
});

test('white noise is the sequence of a 16-bit register tapped at bits 0 and 3', () => {
  const machine = idleConsole();
  out(machine, 0x7f, ...tone(2, 100, 15), 0xe7, 0xf0);
  const samples = record(machine, 20);
  const samplesPerBit = (32 * 100 * SAMPLE_RATE) / NTSC;
  let register = 0x8000;
  let previous = 0;
  for (let bit = 0; bit < 300; bit++) {
    register = (register >> 1) | (((register ^ (register >> 3)) & 1) << 15);
    const edge = Math.round(bit * samplesPerBit) + 7;
    const change = Math.round((samples[edge + 6] - samples[edge - 6]) * 4) + 0;
    expect(change).toBe((register & 1) - previous);
    previous = register & 1;
  }
});

test('a muted channel is not heard, and the others are', () => {
  const machine = playing([...tone(0, 254), ...tone(1, 100)]);
  machine.muteChannels(1);
  const samples = record(machine);
  expect(amplitudeAt(samples, NTSC / 32 / 254)).toBeLessThan(0.001);
  expect(amplitudeAt(samples, NTSC / 32 / 100)).toBeCloseTo(FULL_TONE, 2);
});
