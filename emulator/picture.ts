import type { Picture } from './machine';

/** Colours a picture, as the bytes red, green, blue and alpha for each pixel. */
export function toRgba({ width, height, pixels, colors }: Picture): Uint8Array {
  const count = width * height;
  const words = new Int32Array(count);
  const table = new Int32Array(colors.buffer, colors.byteOffset, colors.length);
  // This can cost as much as emulating the frame, and reading pixels by the word halves it.
  const packedCount = pixels.byteOffset % 4 === 0 ? count & ~3 : 0;
  if (packedCount > 0) {
    const wordCount = (packedCount * pixels.BYTES_PER_ELEMENT) / 4;
    const packed = new Int32Array(pixels.buffer, pixels.byteOffset, wordCount);
    const color = pixels.BYTES_PER_ELEMENT === 1 ? colorBytes : colorHalfWords;
    color(packed, table, words, packedCount);
  }
  for (let index = packedCount; index < count; index++) {
    words[index] = table[pixels[index]];
  }
  return new Uint8Array(words.buffer);
}

function colorBytes(packed: Int32Array, table: Int32Array, words: Int32Array, count: number): void {
  for (let index = 0; index < count; index += 4) {
    const four = packed[index >> 2];
    words[index] = table[four & 0xff];
    words[index | 1] = table[(four >> 8) & 0xff];
    words[index | 2] = table[(four >> 16) & 0xff];
    words[index | 3] = table[four >>> 24];
  }
}

function colorHalfWords(
  packed: Int32Array,
  table: Int32Array,
  words: Int32Array,
  count: number,
): void {
  for (let index = 0; index < count; index += 4) {
    const first = packed[index >> 1];
    const second = packed[(index >> 1) | 1];
    words[index] = table[first & 0xffff];
    words[index | 1] = table[first >>> 16];
    words[index | 2] = table[second & 0xffff];
    words[index | 3] = table[second >>> 16];
  }
}
