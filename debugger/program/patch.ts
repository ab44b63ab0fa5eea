/** Whether, and how, a running game can be turned from one build into the next. */
import type { Build } from '../../assembler/build';
import { NONE } from '../../assembler/source-map';
import type { BuildSymbol } from '../../assembler/symbols';
import { NOWHERE, type Place } from '../../hardware/memory';

export interface ByteChange {
  readonly place: Place;
  readonly value: number;
}

export type Patch =
  | { readonly fits: true; readonly changes: readonly ByteChange[] }
  | { readonly fits: false; readonly reason: string };

/** Registers, the stack and RAM hold addresses, so a patch fits only if no label has moved. */
export function patchBetween(running: Build, next: Build): Patch {
  const moved = movedSymbol(running, next, ['label', 'variable']);
  if (moved) {
    return { fits: false, reason: `'${moved.name}' has moved` };
  }
  if (running.rom.length !== next.rom.length) {
    return { fits: false, reason: "the ROM's size has changed" };
  }
  const changes: ByteChange[] = [];
  for (let offset = 0; offset < next.rom.length; offset++) {
    if (running.rom[offset] !== next.rom[offset]) {
      const place = running.layout.placeAt(offset);
      if (place === NOWHERE) {
        return { fits: false, reason: "the ROM's header has changed" };
      }
      changes.push({ place, value: next.rom[offset] });
    }
  }
  return { fits: true, changes };
}

/** The first symbol that both builds have in different places. New and removed ones do no harm. */
export function movedSymbol(
  before: Build,
  after: Build,
  kinds: readonly BuildSymbol['kind'][],
): BuildSymbol | undefined {
  const later = symbolsByIdentity(after, kinds);
  for (const [identity, symbols] of symbolsByIdentity(before, kinds)) {
    const others = later.get(identity) ?? [];
    // Labels that share a name, as `+` labels do, can be paired only while their number is the same.
    const pairs = others.length === symbols.length ? symbols : [];
    const moved = pairs.find(
      ({ value, offset }, index) =>
        value !== others[index].value || offset !== others[index].offset,
    );
    if (moved) {
      return moved;
    }
  }
  return undefined;
}

function symbolsByIdentity(
  build: Build,
  kinds: readonly BuildSymbol['kind'][],
): Map<string, BuildSymbol[]> {
  const groups = new Map<string, BuildSymbol[]>();
  for (const symbol of build.symbols) {
    if (kinds.includes(symbol.kind)) {
      const parent = symbol.parent === NONE ? '' : build.symbols[symbol.parent].name;
      const identity = `${symbol.module ?? ''} ${parent} ${symbol.name}`;
      const group = groups.get(identity) ?? [];
      group.push(symbol);
      groups.set(identity, group);
    }
  }
  return groups;
}
