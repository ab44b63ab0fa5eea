import type { Picture } from '../../emulator/machine';
import type { PackedPicture } from '../messages/game';

/** Copies a picture, renumbering its colours so that each fits a byte wherever that can be done. */
export function packPicture({ width, height, pixels, colors }: Picture): PackedPicture {
  const count = width * height;
  if (pixels instanceof Uint8Array) {
    return { width, height, pixels: pixels.slice(0, count), colors: colors.slice() };
  }
  const packed = new Uint8Array(count);
  const numbers = new Int16Array(colors.length).fill(-1);
  const used: number[] = [];
  for (let index = 0; index < count; index++) {
    const color = pixels[index];
    if (numbers[color] < 0) {
      numbers[color] = used.push(colors[color]) - 1;
    }
    packed[index] = numbers[color];
  }
  return used.length <= 256
    ? { width, height, pixels: packed, colors: Uint32Array.from(used) }
    : { width, height, pixels: pixels.slice(0, count), colors: colors.slice() };
}
