/** Finds sections and variables that share addresses, which the original never reports. */
import { counted, hex } from '../../../hardware/numbers';
import type { SourceRange } from '../../source-file';
import type { Program } from '../program';
import { Stage } from '../report/reporter';
import { positionKey, rangeOf, type Site } from '../site';
import { BANK_SIZE, type Placement } from './banks';
import type { OutputFile } from './linker';

export interface Extent {
  readonly start: number;
  readonly end: number;
  readonly title: string;
  readonly range: SourceRange | undefined;
  readonly site: Site | undefined;
}

/** Each extent that starts inside another, with the one that reaches furthest. */
export function overlapping<Type extends Extent>(extents: readonly Type[]): [Type, Type][] {
  const sorted = extents
    .filter(({ start, end }) => end > start)
    .sort((left, right) => left.start - right.start);
  const pairs: [Type, Type][] = [];
  let furthest = sorted[0];
  for (const extent of sorted.slice(1)) {
    if (extent.start < furthest.end) {
      pairs.push([furthest, extent]);
    }
    furthest = extent.end > furthest.end ? extent : furthest;
  }
  return pairs;
}

export function extentOf({ sections: [first], bytes }: OutputFile, start: number): Extent {
  const site = first.origin?.site ?? first.site;
  return {
    start,
    end: start + bytes.length,
    title: first.title,
    range: site && rangeOf(site),
    site,
  };
}

/** Banks that have no numbers: another tool may join them, but a cartridge cannot be made of them. */
export function areUnnumberedBanks(first: Extent, second: Extent): boolean {
  return first.start === second.start && first.start > 0 && first.start % BANK_SIZE === 0;
}

export function warnOfOverlaps(program: Program, placements: readonly Placement[]): void {
  const inRom = placements.flatMap(({ file, romOffset }) =>
    romOffset === undefined ? [] : [extentOf(file, romOffset)],
  );
  const inRam = placements.flatMap(({ file, romOffset }) =>
    romOffset === undefined ? [extentOf(file, file.address)] : [],
  );
  for (const [first, second] of overlapping(inRom)) {
    if (!areUnnumberedBanks(first, second)) {
      warn(program, 'overlapping-sections', first, second);
    }
  }
  for (const [first, second] of overlapping([...inRam, ...variablesOf(program)])) {
    const areSections = inRam.includes(first) && inRam.includes(second);
    warn(program, areSections ? 'overlapping-sections' : 'overlapping-variables', first, second);
  }
}

/** A variable in a file that several modules include counts once. */
function variablesOf({ modules }: Program): Extent[] {
  const extents = new Map<string, Extent>();
  for (const module of modules) {
    for (const { maker, value, size, name, definition: range, site } of module.symbols.values()) {
      if (maker === 'variable' && range) {
        const start = Number(value);
        const key = `${positionKey(range.file, range.start)} ${start} ${name.text}`;
        extents.set(key, { start, end: start + size, title: `'${name.text}'`, range, site });
      }
    }
  }
  return [...extents.values()];
}

function warn(
  { reporter }: Program,
  rule: 'overlapping-sections' | 'overlapping-variables',
  first: Extent,
  second: Extent,
): void {
  const [blamed, other] = second.range ? [second, first] : [first, second];
  const size = counted(Math.min(first.end, second.end) - second.start, 'byte');
  reporter.warn(
    {
      rule,
      message: `${blamed.title} overlaps ${other.title} by ${size}, from ${hex(second.start, 4)}`,
      range: blamed.range,
      related: other.range
        ? [{ message: `${other.title} is placed here`, range: other.range }]
        : [],
    },
    blamed.site,
    Stage.Linking,
  );
}
