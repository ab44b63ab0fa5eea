/** How much of each bank, and of RAM, a program fills. */
import type { Build } from './build';
import type { Bank } from './rom-layout';
import { NONE, SpanKind } from './source-map';

export interface Usage {
  readonly name: string;
  readonly used: number;
  readonly size: number;
}

const ramAreas = {
  nes: [
    { name: 'Zero page', start: 0x0000, size: 0x100 },
    { name: 'RAM', start: 0x0000, size: 0x800 },
    { name: 'Cartridge RAM', start: 0x6000, size: 0x2000, optional: true },
  ],
  sms: [
    { name: 'RAM', start: 0xc000, size: 0x2000 },
    { name: 'Cartridge RAM', start: 0x8000, size: 0x4000, optional: true },
  ],
};

/** Padding counts as free. */
export function bankUsage({ rom, sourceMap, layout, console }: Build): Usage[] {
  const isUsed = new Uint8Array(rom.length);
  for (let span = 0; span < sourceMap.count; span++) {
    const offset = sourceMap.offsetOf(span);
    if (offset !== NONE && sourceMap.kindOf(span) !== SpanKind.Fill) {
      isUsed.fill(1, offset, offset + sourceMap.sizeOf(span));
    }
  }
  const title = ({ memory }: Bank): string => {
    if (console === 'sms') {
      return 'Bank';
    }
    return memory === 'chr' ? 'CHR bank' : 'PRG bank';
  };
  return layout.banks.map((bank) => ({
    name: `${title(bank)} ${bank.number}`,
    used: countUsed(isUsed, bank.offset, bank.size),
    size: bank.size,
  }));
}

/** Only declared variables count: not the stack, nor addresses given as plain numbers. */
export function ramUsage({ symbols, console }: Build): Usage[] {
  const isUsed = new Uint8Array(0x10000);
  for (const { kind, value, size } of symbols) {
    if (kind === 'variable' && value !== undefined && value >= 0) {
      isUsed.fill(1, value & 0xffff, (value & 0xffff) + size);
    }
  }
  return ramAreas[console].flatMap(({ name, start, size, optional }) => {
    const used = countUsed(isUsed, start, size);
    return optional && used === 0 ? [] : [{ name, used, size }];
  });
}

function countUsed(isUsed: Uint8Array, start: number, size: number): number {
  let used = 0;
  for (let offset = start; offset < start + size; offset++) {
    used += isUsed[offset];
  }
  return used;
}
