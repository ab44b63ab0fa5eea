import { describe, expect, test } from 'vitest';
import { z80 } from '../../hardware/z80/instruction-set';
import { opcodes } from '../../hardware/z80/opcodes';

function decode(bytes, address = 0x100) {
  return z80.decode((at) => bytes[(at - address) & 0xffff] ?? 0, address);
}

describe('the Z80 table', () => {
  test.each([
    ['', 252],
    ['203', 256],
    ['237', 78],
    ['221', 85],
    ['253', 85],
    ['221,203', 256],
    ['253,203', 256],
  ])('has each opcode after prefix [%s] once', (prefix, count) => {
    const codes = opcodes
      .filter((opcode) => opcode.prefix.join() === prefix)
      .map(({ code }) => code);
    expect([codes.length, new Set(codes).size]).toEqual([count, count]);
  });

  test('describes exactly the mnemonics that it uses', () => {
    expect(new Set(opcodes.map(({ mnemonic }) => mnemonic))).toEqual(new Set(z80.mnemonics.keys()));
  });
});

describe('decoding', () => {
  test.each([
    [[0x3e, 0x05], 'ld a,$05', 'r,n', 7, undefined],
    [[0xdd, 0x36, 0xfe, 0x07], 'ld (ix-2),$07', '(ix+d),n', 19, undefined],
    [[0xfd, 0x66, 0x01], 'ld h,(iy+1)', 'r,(iy+d)', 19, undefined],
    [[0xdd, 0x65], 'ld ixh,ixl', 'ixh,ixl', 8, undefined],
    [[0xdd, 0x29], 'add ix,ix', 'ix,ix', 15, undefined],
    [[0xdd, 0xcb, 0x03, 0xc8], 'set 1,(ix+3),b', 'bit,(ix+d),r', 23, undefined],
    [[0x20, 0xfe], 'jr nz,$0100', 'cc,e', 7, 12],
    [[0xed, 0xb0], 'ldir', '', 16, 21],
    [[0xed, 0x4c], 'defb $ED,$4C ; neg', '', 8, undefined],
    [[0xed, 0xcb], 'defb $ED,$CB', '', 8, undefined],
    [[0xdd], 'defb $DD', '', 4, undefined],
  ])('%j is %s', (bytes, text, form, cycles, cyclesTaken) => {
    const instruction = decode(bytes);
    expect(instruction.text()).toBe(text);
    expect(instruction).toMatchObject({ size: bytes.length, form, cycles, cyclesTaken });
  });

  test('says where control and data go', () => {
    expect(decode([0xdc, 0x34, 0x12])).toMatchObject({
      flow: 'call',
      conditional: true,
      target: 0x1234,
      immediate: undefined,
    });
    expect(decode([0xff])).toMatchObject({ flow: 'call', target: 0x38 });
    expect(decode([0xe9])).toMatchObject({ flow: 'jump', target: undefined });
    expect(decode([0x18, 0xf0], 0)).toMatchObject({ target: 0xfff2 });
    expect(decode([0xd3, 0xbf])).toMatchObject({ port: 0xbf, flags: '' });
    expect(decode([0x3a, 0x00, 0xc0]).text(() => 'lives')).toBe('ld a,(lives)');
  });

  test('gives the flags of the form, not of the mnemonic', () => {
    const flags = [[0x03], [0x04], [0x09], [0xed, 0x57]].map((bytes) => decode(bytes).flags);
    expect(flags).toEqual(['', 'S Z H P/V N', 'H N C', 'S Z H P/V N']);
  });
});
