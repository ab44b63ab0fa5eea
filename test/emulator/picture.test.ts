import { expect, test } from 'vitest';
import { toRgba } from '../../emulator/picture';

const colors = Uint32Array.from({ length: 512 }, (_, index) => 0xff000000 | (index * 0x0301));

test.each([
  ['bytes', Uint8Array, 0],
  ['half words', Uint16Array, 0],
  ['bytes that do not start on a word', Uint8Array, 1],
])('a picture of %s is coloured pixel by pixel', (_, Pixels, offset) => {
  const pixels = Pixels.from({ length: 20 }, (_, index) => 511 - index * 25).subarray(offset);
  const rgba = toRgba({ width: 5, height: 3, pixels, colors });
  const expected = Uint32Array.from(pixels.subarray(0, 15), (pixel) => colors[pixel]);
  expect(rgba).toEqual(new Uint8Array(expected.buffer));
});
