import type { Picture } from './machine';

/** Pixels are compared, and coloured, in blocks of this many 32-bit words. */
const BLOCK_WORDS = 4;

/** A colour, $RRGGBB, as an entry of `Picture.colors`. */
export function opaqueWord(color: number): number {
  return 0xff000000 | ((color & 0xff) << 16) | (color & 0xff00) | (color >> 16);
}

/** Colours one picture, as the bytes red, green, blue and alpha for each pixel. */
export function toRgba(picture: Picture): Uint8Array {
  return new Colorist().toRgba(picture);
}

/**
 * Colours one picture after another. That can cost as much as emulating them, so it keeps the last,
 * and looks up only the pixels that differ from it.
 */
export class Colorist {
  private bytesPerPixel = 0;
  private colors = new Int32Array(0);
  /** The indices of this picture and of the last, several to a word and padded to whole blocks. */
  private current = new Int32Array(0);
  private previous = new Int32Array(0);
  private colored = new Int32Array(0);

  /** The result is the caller's own. */
  toRgba({ width, height, pixels, colors }: Picture): Uint8Array {
    const count = width * height;
    const isResized = this.resize(count, pixels.BYTES_PER_ELEMENT);
    const isRecolored = this.takeColors(colors);
    const { current, previous, colored } = this;
    new Uint8Array(current.buffer).set(
      new Uint8Array(pixels.buffer, pixels.byteOffset, count * this.bytesPerPixel),
    );
    const colorChanges = this.bytesPerPixel === 1 ? colorBytes : colorHalfWords;
    colorChanges(current, previous, isResized || isRecolored ? 1 : 0, this.colors, colored);
    this.current = previous;
    this.previous = current;
    // Unlike `slice`, this does not first fill the copy with zeros.
    return new Uint8Array(new Uint8Array(colored.buffer, 0, count * 4));
  }

  /** True if the pictures' size has changed. */
  private resize(count: number, bytesPerPixel: number): boolean {
    const words = Math.ceil((count * bytesPerPixel) / (4 * BLOCK_WORDS)) * BLOCK_WORDS;
    if (words === this.current.length && bytesPerPixel === this.bytesPerPixel) {
      return false;
    }
    this.bytesPerPixel = bytesPerPixel;
    this.current = new Int32Array(words);
    this.previous = new Int32Array(words);
    this.colored = new Int32Array((words * 4) / bytesPerPixel);
    return true;
  }

  /** True if they have changed. */
  private takeColors(colors: Uint32Array): boolean {
    let isSame = colors.length === this.colors.length;
    for (let index = 0; isSame && index < colors.length; index++) {
      isSame = (colors[index] | 0) === this.colors[index];
    }
    if (!isSame) {
      this.colors = new Int32Array(colors);
    }
    return !isSame;
  }
}

/** Not 0 if the block that starts at a word differs between two pictures. */
function difference(current: Int32Array, previous: Int32Array, start: number): number {
  return (
    (current[start] ^ previous[start]) |
    (current[start | 1] ^ previous[start | 1]) |
    (current[start | 2] ^ previous[start | 2]) |
    (current[start | 3] ^ previous[start | 3])
  );
}

/** `forced` is 1 to colour every block, changed or not. */
function colorBytes(
  current: Int32Array,
  previous: Int32Array,
  forced: number,
  colors: Int32Array,
  colored: Int32Array,
): void {
  for (let start = 0; start < current.length; start += BLOCK_WORDS) {
    if ((difference(current, previous, start) | forced) === 0) {
      continue;
    }
    for (let word = start; word < start + BLOCK_WORDS; word++) {
      const pixels = current[word];
      const first = colors[pixels & 0xff];
      const second = colors[(pixels >> 8) & 0xff];
      const third = colors[(pixels >> 16) & 0xff];
      const fourth = colors[pixels >>> 24];
      colored[word << 2] = first;
      colored[(word << 2) | 1] = second;
      colored[(word << 2) | 2] = third;
      colored[(word << 2) | 3] = fourth;
    }
  }
}

function colorHalfWords(
  current: Int32Array,
  previous: Int32Array,
  forced: number,
  colors: Int32Array,
  colored: Int32Array,
): void {
  for (let start = 0; start < current.length; start += BLOCK_WORDS) {
    if ((difference(current, previous, start) | forced) === 0) {
      continue;
    }
    for (let word = start; word < start + BLOCK_WORDS; word += 2) {
      const left = current[word];
      const right = current[word | 1];
      const first = colors[left & 0xffff];
      const second = colors[left >>> 16];
      const third = colors[right & 0xffff];
      const fourth = colors[right >>> 16];
      colored[word << 1] = first;
      colored[(word << 1) | 1] = second;
      colored[(word << 1) | 2] = third;
      colored[(word << 1) | 3] = fourth;
    }
  }
}
