import type { Picture } from './machine';

/** Colours a picture, as the bytes red, green, blue and alpha for each pixel. */
export function toRgba({ width, height, pixels, colors }: Picture): Uint8Array {
  const words = new Uint32Array(width * height);
  for (let index = 0; index < words.length; index++) {
    words[index] = colors[pixels[index]];
  }
  return new Uint8Array(words.buffer);
}
