/** Finds palettes such that one of them holds all the colours of each square of an image. */
import { TILE_SIZE } from '../../hardware/tiles';
import { brightness, type PaletteRules } from './console-colors';
import { ArtError, describeTile, TRANSPARENT } from './image';

/** A square of the image that must make do with one palette. */
export interface Square {
  readonly x: number;
  readonly y: number;
  readonly size: number;
  /** The different pixel values in it. */
  readonly values: readonly number[];
}

/** `backdrops` are the colours to try as colour 0, the best first. */
export function packPalettes(
  squares: readonly Square[],
  backdrops: readonly number[],
  rules: PaletteRules,
): number[][] {
  const crowded = squares.find((square) => square.values.length > rules.size);
  if (crowded) {
    throw new ArtError(
      `${describeSquare(crowded)} has ${crowded.values.length} colours, but a palette holds ${rules.size}`,
    );
  }
  const distinct = new Map(
    squares
      .toReversed()
      .map((square) => [square.values.toSorted((left, right) => left - right).join(), square]),
  );
  const fullestFirst = [...distinct.values()].sort(
    (left, right) =>
      right.values.length - left.values.length || left.y - right.y || left.x - right.x,
  );
  let firstMisfit: Square | undefined;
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
    `too many colours: those of ${describeSquare(firstMisfit ?? squares[0])} do not fit beside the ` +
      `others in ${rules.count} palettes of ${rules.size}${shared}`,
  );
}

/** The best fit is not always right, so this backtracks, within a budget. */
class Packer {
  /** The square at which the best attempt failed. */
  misfit: Square | undefined;
  private furthest = -1;
  private attemptsLeft = 20_000;

  constructor(
    private readonly squares: readonly Square[],
    private readonly blank: readonly number[],
    private readonly rules: PaletteRules,
  ) {}

  pack(first = 0, palettes: readonly number[][] = []): readonly number[][] | undefined {
    const isHeld = ({ values }: Square): boolean =>
      palettes.some((palette) => values.every((color) => palette.includes(color)));
    let next = first;
    while (next < this.squares.length && isHeld(this.squares[next])) {
      next++;
    }
    if (next === this.squares.length) {
      return palettes;
    }
    if (next > this.furthest) {
      this.furthest = next;
      this.misfit = this.squares[next];
    }
    const slots = palettes.length < this.rules.count ? [...palettes, [...this.blank]] : palettes;
    for (const [index, slot] of slots.entries()) {
      const merged = [...new Set([...slot, ...this.squares[next].values])];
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

function describeSquare({ x, y, size }: Square): string {
  return describeTile(x, y, size === TILE_SIZE ? 'tile' : `${size}x${size} area`);
}
