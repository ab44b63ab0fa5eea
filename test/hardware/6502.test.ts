import { describe, expect, test } from 'vitest';
import { mos6502 } from '../../hardware/6502/instruction-set';
import { opcodes } from '../../hardware/6502/opcodes';

const decode = (bytes, address = 0x8000) =>
  mos6502.decode((at) => bytes[(at - address) & 0xffff], address);

describe('the 6502 table', () => {
  test('has each opcode once, and 151 documented ones', () => {
    expect(opcodes.map(({ code }) => code)).toEqual([...Array(256).keys()]);
    expect(opcodes.filter(({ undocumented }) => !undocumented)).toHaveLength(151);
  });

  test.each([
    [[0xa9, 0x05], 'lda #$05', 2],
    [[0xb1, 0x20], 'lda ($20),y', 5],
    [[0x9d, 0x20, 0x00], 'sta a:$0020,x', 5],
    [[0xb9, 0x20, 0x00], 'lda $0020,y', 4],
    [[0xfe, 0x00, 0x03], 'inc $0300,x', 7],
    [[0x6c, 0x34, 0x12], 'jmp ($1234)', 5],
    [[0x0a], 'asl a', 2],
    [[0xd0, 0xfe], 'bne $8000', 2],
    [[0x04, 0x10], 'db $04,$10 ; nop $10', 3],
  ])('%j is %s', (bytes, text, cycles) => {
    const instruction = decode(bytes);
    expect(instruction.text()).toBe(text);
    expect(instruction).toMatchObject({ size: bytes.length, cycles });
  });

  test('tells targets from addresses, and names them', () => {
    expect(decode([0x20, 0x00, 0xc0])).toMatchObject({ flow: 'call', target: 0xc000 });
    expect(decode([0x6c, 0x00, 0x02])).toMatchObject({ target: undefined, address: 0x200 });
    expect(decode([0x10, 0x7f], 0xfff0)).toMatchObject({ target: 0x71, cyclesTaken: 3 });
    expect(decode([0xad, 0x02, 0x20]).text(() => 'PPUSTATUS')).toBe('lda PPUSTATUS');
  });
});
