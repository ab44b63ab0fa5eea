import { expect, test } from 'vitest';
import { unpackPicture } from '../../../client/webview/drawing/images';
import { packPicture } from '../../../client/worker/pack-picture';
import { toRgba } from '../../../emulator/picture';

test.each([
  [Uint8Array, 64, 1],
  [Uint16Array, 256, 1],
  [Uint16Array, 257, 2],
])('a picture arrives unchanged (%#)', (Pixels, colorCount, bytesPerPixel) => {
  const spread = Pixels === Uint16Array ? 255 : 0;
  const picture = {
    width: 32,
    height: 20,
    pixels: Pixels.from({ length: 1000 }, (_, index) => spread + (index % colorCount)),
    colors: Uint32Array.from({ length: 512 }, (_, index) => 0xff000000 + index * 997),
  };
  const packed = packPicture(picture);
  expect(packed.pixels.buffer.byteLength).toBe(32 * 20 * bytesPerPixel);
  expect(new Uint8Array(unpackPicture(packed).words.buffer)).toEqual(toRgba(picture));
});
