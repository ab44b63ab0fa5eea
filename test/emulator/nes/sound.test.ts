import { describe, expect, test } from 'vitest';
import { Nes } from '../../../emulator/nes/nes';
import { SAMPLE_RATE } from '../../../hardware/console';
import { amplitudeAt } from '../sound/measure';
import { makeRom, runFrames } from './programs';

const CLOCKS = { ntsc: 1_789_773, pal: 1_662_607 };

/** `registers` are written in order, after every channel but the DMC is enabled. */
function play(registers, { frames = 8, skip = 2, region, mute = 0, sample } = {}) {
  const writes = registers.map(([address, value]) => `store ${address}, ${value}`);
  const nes = new Nes(makeRom(['store $4015, $0f', ...writes].join('\n')).rom, { region });
  for (let offset = 0; sample !== undefined && offset < 17; offset++) {
    nes.poke('cpu', 0xc000 + offset, sample);
  }
  nes.muteChannels(mute);
  runFrames(nes, skip);
  return Array.from({ length: frames }, () => [...runFrames(nes, 1).sound()]).flat();
}

function pulse(base, control, period, length = 1) {
  return [
    [base, control],
    [base + 1, 8],
    [base + 2, period & 0xff],
    [base + 3, (length << 3) | (period >> 8)],
  ];
}

function pulseLevel(sum) {
  return 95.88 / (8128 / sum + 100);
}

function otherLevel(triangle, noise, dmc) {
  return 159.79 / (1 / (triangle / 8227 + noise / 12241 + dmc / 22638) + 100);
}

/** The loudest frequency within 2% of a guess, to a tenth of a per cent. */
function pitchNear(samples, guess) {
  const candidates = Array.from({ length: 41 }, (_, step) => guess * (0.98 + step / 1000));
  const amplitudes = candidates.map((frequency) => amplitudeAt(samples, frequency));
  return candidates[amplitudes.indexOf(Math.max(...amplitudes))];
}

/** When the last edge came. */
function secondsSounding(samples) {
  const last = samples.findLastIndex(
    (sample, index) => Math.abs(sample - samples[index - 1]) > 0.002,
  );
  return last / SAMPLE_RATE;
}

function rootMeanSquare(samples) {
  return Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
}

function expectWithin(share, actual, expected) {
  expect(Math.abs(actual / expected - 1), `${actual} against ${expected}`).toBeLessThan(share);
}

describe('pulse', () => {
  test.each([
    [0x4000, 253, 'ntsc'],
    [0x4004, 100, 'ntsc'],
    [0x4000, 253, 'pal'],
  ])('at %i, period %i has its pitch on %s', (base, period, region) => {
    const pitch = CLOCKS[region] / (16 * (period + 1));
    expectWithin(0.0015, pitchNear(play(pulse(base, 0xbf, period), { region }), pitch), pitch);
  });

  test.each([
    [15, 2, 0.5],
    [5, 2, 0.5],
    [15, 0, 0.125],
    [15, 1, 0.25],
    [9, 3, 0.75],
  ])('volume %i with duty %i has its strength', (volume, duty, share) => {
    const samples = play(pulse(0x4000, (duty << 6) | 0x30 | volume, 111));
    const expected = (2 / Math.PI) * Math.sin(Math.PI * share) * pulseLevel(volume);
    expectWithin(0.01, amplitudeAt(samples, CLOCKS.ntsc / (16 * 112)), expected);
  });

  test('a high note has no aliases', () => {
    const pitch = CLOCKS.ntsc / (16 * 9);
    const samples = play(pulse(0x4000, 0xbf, 8));
    expect(amplitudeAt(samples, SAMPLE_RATE - 3 * pitch)).toBeLessThan(
      amplitudeAt(samples, pitch) / 1000,
    );
  });

  test('a period under 8, or a sweep target over $7FF, is silent', () => {
    expect(rootMeanSquare(play(pulse(0x4000, 0xbf, 7)))).toBe(0);
    expect(
      rootMeanSquare(play([...pulse(0x4000, 0xbf, 0x400), [0x4001, 0]], { skip: 9 })),
    ).toBeLessThan(1e-6);
  });

  test('the sweep of the first channel goes one further than that of the second', () => {
    const writes = [0x4000, 0x4004].flatMap((base) => [
      ...pulse(base, 0xbf, 400),
      [base + 1, 0xf9],
    ]);
    const nes = new Nes(makeRom(writes.map((write) => `store ${write.join()}`).join('\n')).rom);
    const [first, second] = runFrames(nes, 1).chips()[1].fields;
    expect([first.children[0].value, second.children[0].value]).toEqual([199, 200]);
  });

  test('a period that is edited out of range silences the channel at once', () => {
    const writes = [[0x4015, 1], ...pulse(0x4000, 0xbf, 253)];
    const nes = new Nes(makeRom(writes.map((write) => `store ${write.join()}`).join('\n')).rom);
    const channel = () => nes.chips()[1].fields[0];
    runFrames(nes, 1);
    expect(channel().meaning).toBe('440.4 Hz');
    channel().children[0].set(3);
    expect(channel().meaning).toBe('silent');
  });
});

test.each([
  ['a pulse of length 20', pulse(0x4000, 0x9f, 100, 2), 20 / 120],
  ['an envelope of period 2', pulse(0x4000, 0x82, 100), (1 + 15 * 3) / 240],
  [
    'noise of length 10',
    [
      [0x400c, 0x1f],
      [0x400e, 5],
      [0x400f, 0],
    ],
    10 / 120,
  ],
  [
    'a triangle with a linear count of 30',
    [
      [0x4008, 30],
      [0x400a, 40],
      [0x400b, 8],
    ],
    31 / 240,
  ],
  [
    'a sample of 17 bytes',
    [
      [0x4011, 64],
      [0x4013, 1],
      [0x4015, 0x10],
    ],
    (18 * 8 * 428) / CLOCKS.ntsc,
  ],
])('%s lasts as long as it should', (_, registers, seconds) => {
  const samples = play(registers, { skip: 0, frames: 16, sample: 0x55 });
  expect(Math.abs(secondsSounding(samples) - seconds)).toBeLessThan(0.002);
});

test('the triangle has its pitch and strength', () => {
  const samples = play([
    [0x4008, 0xff],
    [0x400a, 63],
    [0x400b, 0],
  ]);
  const pitch = CLOCKS.ntsc / (32 * 64);
  expectWithin(0.0015, pitchNear(samples, pitch), pitch);
  const expected = (4 / Math.PI ** 2) * otherLevel(15, 0, 0) * (16 / 15);
  expectWithin(0.02, amplitudeAt(samples, pitch), expected);
});

test('noise has its strength, and in its short mode a pitch', () => {
  const noise = (mode) =>
    play(
      [
        [0x400c, 0x3c],
        [0x400e, mode],
        [0x400f, 0],
      ],
      { skip: 20 },
    );
  // The stopped triangle holds its first level, which loads the same pin.
  const swing = otherLevel(15, 12, 0) - otherLevel(15, 0, 0);
  expectWithin(0.05, rootMeanSquare(noise(0x0a)), swing / 2);
  const pitch = CLOCKS.ntsc / (32 * 93);
  expectWithin(0.0015, pitchNear(noise(0x83), pitch), pitch);
});

test('a looping sample has its pitch and strength', () => {
  const samples = play(
    [
      [0x4010, 0x4c],
      [0x4011, 40],
      [0x4015, 0x10],
    ],
    { sample: 0x55 },
  );
  const pitch = CLOCKS.ntsc / (2 * 106);
  const swing = otherLevel(15, 0, 42) - otherLevel(15, 0, 40);
  expectWithin(0.0015, pitchNear(samples, pitch), pitch);
  // At 8 kHz the filters already take a little away.
  expectWithin(0.2, amplitudeAt(samples, pitch), (2 / Math.PI) * swing);
});

test('muting takes away one channel and leaves the other', () => {
  const both = [...pulse(0x4000, 0xbf, 111), ...pulse(0x4004, 0xbf, 70)];
  const samples = play(both, { mute: 0b01 });
  expect(amplitudeAt(samples, CLOCKS.ntsc / (16 * 112))).toBeLessThan(1e-4);
  expectWithin(0.01, amplitudeAt(samples, CLOCKS.ntsc / (16 * 71)), (2 / Math.PI) * pulseLevel(15));
});

test.each(['ntsc', 'pal'])('%s makes 48,000 samples a second', (region) => {
  const seconds = 60 / new Nes(makeRom('').rom, { region }).description.framesPerSecond;
  expectWithin(0.0001, play([], { frames: 60, region }).length / seconds, SAMPLE_RATE);
});
