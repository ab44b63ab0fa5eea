import { expect, test } from 'vitest';
import { buildSource } from '../support/build';

test.each(['asm6', 'z80asm'])("in %s, a bad image's outputs are not missed as well", (dialect) => {
  const files = { 'main.asm': ' incbin "build/a.chr"\n incbin "other.bin"', 'a.png': 'junk' };
  const images = [{ source: '/game/a.png', tiles: '/game/build/a.chr' }];
  const { diagnostics } = buildSource(dialect, files, { images });
  expect(diagnostics.map(({ message }) => message)).toEqual([
    expect.stringContaining('a.png: this is not a PNG'),
    expect.stringContaining('other.bin'),
  ]);
});
