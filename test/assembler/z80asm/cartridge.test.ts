import { expect, test } from 'vitest';
import { readHeader } from '../../../hardware/sms/header';
import { hasValidChecksum } from '../../support/sms-checksum';
import { assemble, hexOf, textAt } from './helpers';

test('a small program is padded to 32 KiB and given a header', () => {
  const { rom, diagnostics } = assemble('di');
  expect([rom.length, hexOf(rom.subarray(0, 2)), diagnostics]).toEqual([0x8000, 'f3ff', []]);
  expect(hasValidChecksum(rom)).toBe(true);
});

test("the program's own header is kept, with its checksum corrected", () => {
  const { rom, diagnostics } = assemble(
    'di\nsection header\norg $7ff0\ndefm "TMR SEGA"\ndefb 0,0,1,2,$34,$12,3,$4c',
  );
  expect(diagnostics).toEqual([]);
  expect(hexOf(rom.subarray(0x7ffc, 0x8000))).toBe('3412034c');
  expect(hasValidChecksum(rom)).toBe(true);
});

test('other bytes at $7FF0 are never overwritten', () => {
  const { rom } = assemble('defs $7ff1,7');
  expect(hexOf(rom.subarray(0x7fef, 0x7ff3))).toBe('0707ffff');
  expect(readHeader(rom)).toBeUndefined();
});

test.each([
  ['section BANK_02\norg $8000', 0x8000],
  ['section BANK_0A\norg $8000', 0x28000],
  ['section BANK_03\norg $4100', 0xc100],
  ['section music\norg $58000', 0x14000],
  ['section pause\norg $66', 0x66],
  ['section third\norg $8000', 0x8000],
])('%j is placed at its bank and address', (opening, offset) => {
  const { rom, diagnostics, symbols } = assemble(`nop\n${opening}\nspot: defb $5a`);
  expect(diagnostics).toEqual([]);
  expect([rom[offset], rom.length % 0x4000]).toEqual([0x5a, 0]);
  expect(symbols.find(({ name }) => name === 'spot')).toMatchObject({ kind: 'label', offset });
});

test.each(['$c000', '$8000'])('room at %s is RAM, and is left out', (address) => {
  const { rom, symbols } = assemble(`nop\nsection ram\norg ${address}\nscore: defs 2`);
  expect(rom).toHaveLength(0x8000);
  expect(symbols.find(({ name }) => name === 'score').kind).toBe('variable');
});

test.each([
  ['section BANK_02\norg $8000\ndefs $3fff\ncall 0', 'call 0', 'bank 2 is too full by 2 bytes'],
  [
    'section one\norg $8000\nnop\nsection two\norg  $8000\nnop',
    'org  $8000',
    'section two cannot be placed',
  ],
  [
    'defs $7ff0\ndefs 16,"TMR SEGA"\ndefw 1\nsection BANK_02\norg $8000\nnop',
    'defw 1',
    'too full by 2 bytes',
  ],
  ['section far\norg $7fff0000\nnop', 'org $7fff0000', 'past the limit of 16 MiB of ROM'],
])('%j does not fit', (source, text, words) => {
  const assembly = assemble(source);
  expect(assembly.diagnostics).toMatchObject([
    { severity: 'error', message: expect.stringContaining(words) },
  ]);
  expect(textAt(assembly, assembly.diagnostics[0].range)).toBe(text);
});
