/** Shares an image's colours out among a console's palettes. */
import type { ConsoleName } from '../../hardware/console';
import { nesColors } from '../../hardware/nes/palette';
import { smsColors } from '../../hardware/sms/palette';
import { TILE_SIZE } from '../../hardware/tiles';
import { ArtError, type Image, TRANSPARENT } from './image';

interface PaletteRules {
  readonly count: number;
  readonly size: number;
  /** Whether colour 0 is the same in every palette. */
  readonly sharedBackdrop: boolean;
  readonly colors: ArrayLike<number>;
  readonly black: number;
  readonly isUsable: (value: number) => boolean;
}

const paletteRules: Readonly<Record<ConsoleName, PaletteRules>> = {
  // $0D is blacker than black and upsets televisions; $1D and the last two columns repeat $0F.
  nes: {
    count: 4,
    size: 4,
    sharedBackdrop: true,
    colors: nesColors,
    black: 0x0f,
    isUsable: (value) =>
      value === 0x0f || (value & 0x0f) < 0x0d || value === 0x2d || value === 0x3d,
  },
  sms: {
    count: 2,
    size: 16,
    sharedBackdrop: false,
    colors: smsColors,
    black: 0,
    isUsable: () => true,
  },
};

/** A square of the image that must make do with one palette. */
interface Area {
  readonly x: number;
  readonly y: number;
  readonly size: number;
  /** The different pixel values in it. */
  readonly values: readonly number[];
}

export interface Coloring {
  /** The bytes for palette memory: whole palettes, as many as are used. */
  readonly palette: Uint8Array;
  /** The palette of the area that holds a pixel. */
  paletteAt(x: number, y: number): number;
  /** A pixel's colour within its palette. */
  indexAt(x: number, y: number): number;
}

/** `areaSize` is the side, in pixels, of the squares for which a palette is chosen. */
export function assignPalettes(image: Image, console: ConsoleName, areaSize: number): Coloring {
  const rules = paletteRules[console];
  const { palette: colors, width } = image;
  const areaIndex = (x: number, y: number): number =>
    Math.floor(y / areaSize) * Math.ceil(width / areaSize) + Math.floor(x / areaSize);

  const kept = colors && keptPalettes(areasOf(image, areaSize), colors, rules);
  if (kept) {
    const used = kept.reduce((highest, palette) => Math.max(highest, palette)) + 1;
    return {
      palette: toConsoleColors([colors], used * rules.size, rules),
      paletteAt: (x, y) => kept[areaIndex(x, y)],
      indexAt: (x, y) => image.pixels[y * width + x] % rules.size,
    };
  }

  const pixels = colors ? image.pixels.map((index) => colors[index]) : image.pixels;
  const areas = areasOf({ ...image, pixels }, areaSize);
  const palettes = packPalettes(areas, byFrequency(pixels), rules);
  const chosen = areas.map(({ values }) =>
    palettes.findIndex((palette) => values.every((color) => palette.includes(color))),
  );
  return {
    palette: toConsoleColors(palettes, rules.size, rules),
    paletteAt: (x, y) => chosen[areaIndex(x, y)],
    indexAt: (x, y) => palettes[chosen[areaIndex(x, y)]].indexOf(pixels[y * width + x]),
  };
}

function areasOf({ width, height, pixels }: Image, size: number): Area[] {
  const areas: Area[] = [];
  for (let top = 0; top < height; top += size) {
    for (let left = 0; left < width; left += size) {
      const values = new Set<number>();
      for (let y = top; y < Math.min(top + size, height); y++) {
        for (let x = left; x < Math.min(left + size, width); x++) {
          values.add(pixels[y * width + x]);
        }
      }
      areas.push({ x: left, y: top, size, values: [...values] });
    }
  }
  return areas;
}

/** Each area's palette, if an indexed image is already laid out as the console's palettes are. */
function keptPalettes(
  areas: readonly Area[],
  colors: readonly number[],
  rules: PaletteRules,
): number[] | undefined {
  const isBackdrop = (index: number): boolean => rules.sharedBackdrop && index % rules.size === 0;
  const paletteOf = (index: number): number => Math.floor(index / rules.size);
  const palettes: number[] = [];
  for (const { values } of areas) {
    const palette = paletteOf(values.find((index) => !isBackdrop(index)) ?? 0);
    const fits = (index: number): boolean =>
      isBackdrop(index) ? colors[index] === colors[0] : paletteOf(index) === palette;
    if (palette >= rules.count || !values.every(fits)) {
      return undefined;
    }
    palettes.push(palette);
  }
  return palettes;
}

/** The commonest colour is taken for the background, unless some pixels are transparent. */
function byFrequency(pixels: Int32Array): number[] {
  const counts = new Map<number, number>();
  for (let start = 0, end = 1; end <= pixels.length; end++) {
    if (end === pixels.length || pixels[end] !== pixels[start]) {
      counts.set(pixels[start], (counts.get(pixels[start]) ?? 0) + end - start);
      start = end;
    }
  }
  if (counts.has(TRANSPARENT)) {
    return [TRANSPARENT];
  }
  return [...counts].sort((left, right) => right[1] - left[1]).map(([color]) => color);
}

function packPalettes(
  areas: readonly Area[],
  backdrops: readonly number[],
  rules: PaletteRules,
): number[][] {
  const crowded = areas.find((area) => area.values.length > rules.size);
  if (crowded) {
    throw new ArtError(
      `${describeArea(crowded)} has ${crowded.values.length} colours, but a palette holds ${rules.size}`,
    );
  }
  const distinct = new Map(
    areas
      .toReversed()
      .map((area) => [area.values.toSorted((left, right) => left - right).join(), area]),
  );
  const fullestFirst = [...distinct.values()].sort(
    (left, right) =>
      right.values.length - left.values.length || left.y - right.y || left.x - right.x,
  );
  let firstMisfit: Area | undefined;
  for (const backdrop of backdrops.slice(0, rules.sharedBackdrop ? rules.count * rules.size : 1)) {
    const isShared = rules.sharedBackdrop || backdrop === TRANSPARENT;
    const packer = new Packer(fullestFirst, isShared ? [backdrop] : [], rules);
    const palettes = packer.pack();
    if (palettes) {
      const rank = (color: number): number => (color === backdrop ? -1 : brightness(color));
      return palettes.map((palette) => palette.toSorted((left, right) => rank(left) - rank(right)));
    }
    firstMisfit ??= packer.misfit;
  }
  const shared = rules.sharedBackdrop ? ' that share their first colour' : '';
  throw new ArtError(
    `too many colours: those of ${describeArea(firstMisfit ?? areas[0])} do not fit beside the ` +
      `others in ${rules.count} palettes of ${rules.size}${shared}`,
  );
}

/** The best fit is not always right, so this backtracks, within a budget. */
class Packer {
  /** The area at which the best attempt failed. */
  misfit: Area | undefined;
  private furthest = -1;
  private attemptsLeft = 20_000;

  constructor(
    private readonly areas: readonly Area[],
    private readonly blank: readonly number[],
    private readonly rules: PaletteRules,
  ) {}

  pack(first = 0, palettes: readonly number[][] = []): readonly number[][] | undefined {
    const isHeld = ({ values }: Area): boolean =>
      palettes.some((palette) => values.every((color) => palette.includes(color)));
    let next = first;
    while (next < this.areas.length && isHeld(this.areas[next])) {
      next++;
    }
    if (next === this.areas.length) {
      return palettes;
    }
    if (next > this.furthest) {
      this.furthest = next;
      this.misfit = this.areas[next];
    }
    const slots = palettes.length < this.rules.count ? [...palettes, [...this.blank]] : palettes;
    for (const [index, slot] of slots.entries()) {
      const merged = [...new Set([...slot, ...this.areas[next].values])];
      if (merged.length <= this.rules.size && this.attemptsLeft-- > 0) {
        const packed = this.pack(next + 1, palettes.toSpliced(index, 1, merged));
        if (packed) {
          return packed;
        }
      }
    }
    return undefined;
  }
}

function describeArea({ x, y, size }: Area): string {
  return describeTile(x, y, size === TILE_SIZE ? 'tile' : `${size}x${size} area`);
}

export function describeTile(x: number, y: number, noun = 'tile'): string {
  return `the ${noun} at column ${x / TILE_SIZE}, row ${y / TILE_SIZE} (pixel ${x},${y})`;
}

function channelsOf(color: number): number[] {
  return [color >> 16, (color >> 8) & 0xff, color & 0xff];
}

/** How much the eye makes of red, green and blue. */
const channelWeights = [3, 6, 1];

function brightness(color: number): number {
  return channelsOf(color).reduce(
    (sum, level, channel) => sum + level * channelWeights[channel],
    0,
  );
}

function toConsoleColors(
  palettes: readonly (readonly number[])[],
  length: number,
  rules: PaletteRules,
): Uint8Array {
  const convert = (color: number | undefined): number =>
    color === undefined || color === TRANSPARENT ? rules.black : nearestColor(color, rules);
  return Uint8Array.from(
    palettes.flatMap((palette) => Array.from({ length }, (_, index) => convert(palette[index]))),
  );
}

function nearestColor(color: number, { colors, isUsable }: PaletteRules): number {
  const wanted = channelsOf(color);
  const distance = (value: number): number =>
    channelsOf(colors[value]).reduce(
      (sum, level, channel) => sum + (level - wanted[channel]) ** 2,
      0,
    );
  const values = Array.from({ length: 64 }, (_, value) => value).filter(isUsable);
  return values.reduce((best, value) => (distance(value) < distance(best) ? value : best));
}
