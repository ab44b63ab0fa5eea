import type { Picture } from '../../emulator/machine';
import { COLOR_BITS, type PackedPicture } from '../messages/game';

const LONGEST_RUN = 1 << (16 - COLOR_BITS);

export function packPicture({ width, height, pixels, colors }: Picture): PackedPicture {
  const runs = new Uint16Array(width * height);
  let count = 0;
  for (let rowEnd = width, at = 0; rowEnd <= runs.length; rowEnd += width) {
    while (at < rowEnd) {
      const start = at;
      const color = pixels[start];
      const limit = Math.min(rowEnd, start + LONGEST_RUN);
      do {
        at++;
      } while (at < limit && pixels[at] === color);
      runs[count++] = ((at - start - 1) << COLOR_BITS) | color;
    }
  }
  return { width, height, runs: runs.slice(0, count), colors: colors.slice() };
}
