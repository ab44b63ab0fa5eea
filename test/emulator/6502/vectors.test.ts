import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Cpu, PAGE_COUNT, UNMAPPED } from '../../../emulator/6502/cpu';
import { mos6502 } from '../../../hardware/6502/instruction-set';
import { sharedFile } from '../../support/shared';

/** Bits 4 and 5 of P do not exist in the chip. */
const REAL_FLAGS = 0xcf;
const vectorsPath = sharedFile('hardware/6502-vectors.jsonl.gz');

/** Runs one instruction on a flat memory, with every cycle going through the bus. */
function execute({ ram, p, ...registers }) {
  const memory = new Map(ram);
  const cycles = [];
  const unmapped = new Int32Array(PAGE_COUNT).fill(UNMAPPED);
  const bus = {
    read(address) {
      cycles.push([address, memory.get(address) ?? 0, 'read']);
      return memory.get(address) ?? 0;
    },
    write(address, value) {
      cycles.push([address, value, 'write']);
      memory.set(address, value);
    },
  };
  const cpu = new Cpu(bus, { bytes: new Uint8Array(), readable: unmapped, writable: unmapped });
  Object.assign(cpu, registers, { status: p });
  cpu.execute();
  return { cpu, memory, cycles };
}

test.skipIf(!vectorsPath)('every vector ends in the right state, by the right bus cycles', () => {
  const lines = gunzipSync(readFileSync(vectorsPath)).toString().trim().split('\n');
  const failures = lines
    .map((line) => JSON.parse(line))
    .filter(({ initial, final, cycles }) => {
      const { cpu, memory, cycles: made } = execute(initial);
      const isRight =
        ['pc', 's', 'a', 'x', 'y'].every((name) => cpu[name] === final[name]) &&
        (cpu.status & REAL_FLAGS) === (final.p & REAL_FLAGS) &&
        final.ram.every(([address, value]) => memory.get(address) === value);
      return !isRight || String(made) !== String(cycles);
    });
  expect(lines).toHaveLength(9200);
  expect(failures.map(({ name }) => name)).toEqual([]);
});

test('each opcode takes the cycles and bytes that the editor says it does', () => {
  for (let opcode = 0; opcode < 256; opcode++) {
    const facts = mos6502.decode((address) => (address === 0x200 ? opcode : 0x10), 0x200);
    const ram = [opcode, 0x10, 0x10].map((byte, index) => [0x200 + index, byte]);
    const { cpu, cycles } = execute({ ram, p: 0, pc: 0x200, s: 0xfd });
    expect(cpu.jammed, facts.text()).toBe(facts.flow === 'halt');
    if (facts.flow !== 'halt') {
      expect([facts.cycles, facts.cyclesTaken], facts.text()).toContain(cycles.length);
    }
    if (facts.flow === 'next') {
      expect(cpu.pc, facts.text()).toBe(0x200 + facts.size);
    }
  }
});
