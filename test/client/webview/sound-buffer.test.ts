import { expect, test } from 'vitest';
import { SoundBuffer } from '../../../client/webview/screen/sound-buffer';

const RATE = 48_000;
const BLOCK = 128;
const FRAME = 800;
const AMPLITUDE = 0.5;
const RADIANS_PER_SAMPLE = (2 * Math.PI * 220) / RATE;
/** The tone's own steepest step, with room for a glide on top. A click is many times this. */
const SMOOTH = AMPLITUDE * RADIANS_PER_SAMPLE + 0.012;

/** Plays a tone whose nth frame arrives at `arrival(n)` seconds, and returns what is heard. */
function listen(seconds, arrival, afterBlock = () => {}) {
  const buffer = new SoundBuffer();
  const heard = new Float32Array(Math.floor((seconds * RATE) / BLOCK) * BLOCK);
  let frame = 0;
  for (let start = 0; start < heard.length; start += BLOCK) {
    for (; arrival(frame) <= start / RATE; frame++) {
      const tone = (_, index) =>
        AMPLITUDE * 0x7fff * Math.sin((frame * FRAME + index) * RADIANS_PER_SAMPLE);
      buffer.write(Int16Array.from({ length: FRAME }, tone));
    }
    buffer.read(heard.subarray(start, start + BLOCK));
    afterBlock(buffer, start / RATE);
  }
  return heard;
}

function steepestStep(heard) {
  return heard.reduce(
    (most, sample, index) => Math.max(most, Math.abs(sample - (heard[index - 1] ?? 0))),
    0,
  );
}

/** The times, in hundredths of a second, at which the tone cannot be heard. */
function silences(heard) {
  const window = RATE / 100;
  return Array.from({ length: Math.floor(heard.length / window) }, (_, index) => index).filter(
    (index) =>
      heard
        .subarray(index * window, (index + 1) * window)
        .every((sample) => Math.abs(sample) < AMPLITUDE / 2),
  );
}

test.each([
  ['on time', (frame) => frame / 60],
  ['in bursts of four frames', (frame) => (Math.ceil(frame / 4) * 4) / 60],
  ['from a clock that is 0.3% slow', (frame) => (frame / 60) * 1.003],
  ['from a clock that is 0.3% fast', (frame) => (frame / 60) * 0.997],
])('sound that arrives %s plays without a gap or a click', (_, arrival) => {
  const heard = listen(40, arrival);
  expect(silences(heard).filter((time) => time > 15)).toEqual([]);
  expect(steepestStep(heard)).toBeLessThan(SMOOTH);
});

test('a stall fades out and in, and leaves no lasting delay', () => {
  const stalled = (frame) =>
    frame >= 180 ? Infinity : frame >= 60 ? Math.max(2, frame / 60) : frame / 60;
  const heard = listen(4, stalled);
  expect(steepestStep(heard)).toBeLessThan(SMOOTH);
  expect(silences(heard)).toContain(150);
  expect(silences(heard)).not.toContain(250);
  expect(silences(heard)).toContain(335);
});

test('a pause falls silent at once, without a click', () => {
  const untilPause = (frame) => (frame < 60 ? frame / 60 : Infinity);
  const heard = listen(1.2, untilPause, (buffer, time) => time >= 1 && buffer.clear());
  expect(steepestStep(heard)).toBeLessThan(SMOOTH);
  expect(silences(heard)).not.toContain(99);
  expect(heard.subarray(1.04 * RATE).every((sample) => sample === 0)).toBe(true);
});
