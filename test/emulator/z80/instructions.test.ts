/** What the single-step vectors leave out. */
import { expect, test } from 'vitest';
import { interpret } from '../../../emulator/z80/interpreter';
import { Flag, Pair } from '../../../emulator/z80/registers';
import { z80 } from '../../../hardware/z80/instruction-set';
import { flatCpu } from './flat-cpu';

test.each([
  ['LDIR', 0xb0],
  ['LDDR', 0xb8],
  ['CPIR', 0xb1],
])('the last round of %s takes 16 T-states and clears the parity flag', (_, opcode) => {
  const { cpu } = flatCpu([0xed, opcode]);
  cpu.setPair(Pair.BC, 1);
  cpu.flags = Flag.Parity;
  interpret(cpu, 0);
  expect([cpu.pc, cpu.clock, cpu.flags & Flag.Parity]).toEqual([2, 16, 0]);
});

test('of a chain of prefixes only the last counts, and each takes a fetch', () => {
  const { cpu } = flatCpu([0xdd, 0xdd, 0xfd, 0x21, 0x34, 0x12]);
  cpu.deadline = 22;
  interpret(cpu, 22);
  expect([cpu.pair(Pair.IX), cpu.pair(Pair.IY), cpu.clock, cpu.r]).toEqual([0, 0x1234, 22, 4]);
});

test('every opcode takes the time and the bytes that the editor says it does', () => {
  const prefixes = [[], [0xcb], [0xed], [0xdd], [0xfd], [0xdd, 0xcb, 0], [0xfd, 0xcb, 0]];
  for (const prefix of prefixes) {
    for (let opcode = 0; opcode < 256; opcode++) {
      const { cpu, memory } = flatCpu([...prefix, opcode]);
      const { size, cycles, cyclesTaken, flow } = z80.decode((address) => memory[address], 0);
      interpret(cpu, 0);
      const name = Buffer.from([...prefix, opcode]).toString('hex');
      expect.soft([cycles, cyclesTaken], name).toContain(cpu.clock);
      expect.soft(flow === 'next' ? cpu.pc : size, name).toBe(size);
    }
  }
});
