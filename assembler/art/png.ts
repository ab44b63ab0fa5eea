import { decode, type DecodedPng } from 'fast-png';
import { ArtError, checkImageSize, colorOf, type Image, TRANSPARENT } from './image';

const SIZE_FIELDS_END = 24;

export function readPng(bytes: Uint8Array): Image {
  if (bytes.length >= SIZE_FIELDS_END) {
    const header = new DataView(bytes.buffer, bytes.byteOffset);
    checkImageSize(header.getUint32(16), header.getUint32(20));
  }
  const png = decodeOrExplain(bytes);
  const { width, height, channels, depth } = png;
  // A palette in a true-colour file is only a suggestion.
  const palette = channels === 1 ? png.palette : undefined;
  const sampleAt = sampleReader(png);
  const toByte = (sample: number): number => Math.round((sample * 255) / (2 ** depth - 1));
  const colorChannels = channels < 3 ? [0, 0, 0] : [0, 1, 2];

  const colorAt = (x: number, y: number): number => {
    const samples = colorChannels.map((channel) => sampleAt(x, y, channel));
    if (png.transparency?.every((key, channel) => key === samples[channel])) {
      return TRANSPARENT;
    }
    const alpha = channels % 2 === 0 ? toByte(sampleAt(x, y, channels - 1)) : 255;
    return colorOf(toByte(samples[0]), toByte(samples[1]), toByte(samples[2]), alpha);
  };

  const pixels = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      pixels[y * width + x] = palette ? sampleAt(x, y, 0) : colorAt(x, y);
    }
  }
  const colors = palette?.map(([red, green, blue, alpha]) => colorOf(red, green, blue, alpha));
  return { width, height, pixels, palette: colors };
}

function decodeOrExplain(bytes: Uint8Array): DecodedPng {
  try {
    return decode(bytes, { checkCrc: true });
  } catch (error) {
    throw new ArtError(`the PNG file is damaged or cut short (${(error as Error).message})`);
  }
}

/** Samples of under 8 bits come packed, with each row starting on a new byte. */
function sampleReader(png: DecodedPng): (x: number, y: number, channel: number) => number {
  const { data, depth, width, channels } = png;
  if (depth >= 8) {
    return (x, y, channel) => data[(y * width + x) * channels + channel];
  }
  const rowSize = Math.ceil((width * depth) / 8);
  return (x, y) => unpack(data[y * rowSize + ((x * depth) >> 3)], x, depth);
}

/** The pixel at `x` out of the byte that holds it, the leftmost being in the high bits. */
export function unpack(byte: number, x: number, depth: number): number {
  return (byte >> (8 - depth - ((x * depth) & 7))) & ((1 << depth) - 1);
}
