import { expect, test } from 'vitest';
import { correctChecksum, findHeader, readHeader, writeHeader } from '../../hardware/sms/header';
import { hasValidChecksum } from '../support/sms-checksum';

function romWithHeader(size, offset, lastFour) {
  const rom = new Uint8Array(size).fill(1);
  rom.set([...Buffer.from('TMR SEGA'), 0, 0, 0, 0, ...lastFour], offset);
  return rom;
}

test('a written header is that of a 32 KiB export cartridge', () => {
  const rom = new Uint8Array(0x10000).fill(1);
  expect(findHeader(rom)).toBeUndefined();
  writeHeader(rom);
  expect(Buffer.from(rom.subarray(0x7ff0, 0x8000)).toString('latin1')).toBe(
    'TMR SEGA  \xf0\x7f\0\0\0\x4c',
  );
  expect(hasValidChecksum(rom)).toBe(true);
  rom[0]++;
  expect(hasValidChecksum(rom)).toBe(false);
});

test('the fields are read', () => {
  expect(readHeader(romWithHeader(0x8000, 0x7ff0, [0x26, 0x70, 0x21, 0x4f]))).toEqual({
    offset: 0x7ff0,
    checksum: 0,
    region: 4,
    checkedSize: 0x20000,
  });
});

test.each([
  [0x2000, 0x1ff0, 0x4a, 0x1ff0],
  [0x4000, 0x3ff0, 0x4b, 0x3ff0],
  [0x10000, 0x7ff0, 0x4e, 0xfff0],
])('the checksum of %i bytes leaves out the header', (size, offset, lastByte, checksum) => {
  const rom = romWithHeader(size, offset, [0, 0, 0, lastByte]);
  correctChecksum(rom);
  expect(readHeader(rom).checksum).toBe(checksum);
});
