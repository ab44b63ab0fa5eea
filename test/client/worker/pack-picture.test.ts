import { expect, test } from 'vitest';
import { Bitmap } from '../../../client/webview/drawing/images';
import { packPicture } from '../../../client/worker/pack-picture';
import { toRgba } from '../../../emulator/picture';

const colors = Uint32Array.from({ length: 512 }, (_, index) => 0xff000000 + index * 997);

/** As a machine's, its buffer is longer than the picture. */
function pictureOf(Pixels, colorAt) {
  const pixels = Pixels.from({ length: 256 * 24 }, (_, index) => colorAt(index));
  return { width: 256, height: 20, pixels, colors };
}

test.each([
  ['one colour', pictureOf(Uint16Array, () => 511), 2 * 20],
  ['runs that cross the ends of rows', pictureOf(Uint8Array, (at) => Math.floor(at / 100)), 71],
  ['no two pixels alike', pictureOf(Uint16Array, (at) => at % 512), 256 * 20],
])('a picture of %s arrives unchanged', (_, picture, runCount) => {
  const packed = packPicture(picture);
  expect(packed.runs.buffer.byteLength).toBe(2 * runCount);
  const bitmap = new Bitmap(256, 20);
  bitmap.drawPicture(packed, 0);
  expect(Buffer.from(bitmap.words.buffer).equals(toRgba(picture))).toBe(true);
});

test('a picture is drawn into a wider bitmap, and leaves its margins alone', () => {
  const bitmap = new Bitmap(4, 2);
  const picture = {
    width: 2,
    height: 2,
    pixels: Uint8Array.of(1, 1, 1, 0),
    colors: Uint32Array.of(7, 8),
  };
  bitmap.drawPicture(packPicture(picture), 1);
  expect([...bitmap.words]).toEqual([0, 8, 8, 0, 0, 8, 7, 0]);
});
