/** LDI, CPI, INI and OUTI, with their descending and repeating forms. A step is one round. */
import { Access } from '../../observer';
import { logicFlags, resultFlags } from '../alu';
import { Flag, Pair, Register } from '../registers';
import type { Z80 } from '../z80';
import { changingFlags, type OpcodeTable, other } from './definitions';

export function addBlockInstructions(table: OpcodeTable): void {
  addForms(table, 0xa0, 1, false);
  addForms(table, 0xa8, -1, false);
  addForms(table, 0xb0, 1, true);
  addForms(table, 0xb8, -1, true);
}

function addForms(table: OpcodeTable, first: number, direction: number, repeats: boolean): void {
  table[first] = changingFlags(other(12, (cpu) => copy(cpu, direction, repeats)));
  table[first + 1] = changingFlags(other(12, (cpu) => search(cpu, direction, repeats)));
  table[first + 2] = changingFlags(other(9, (cpu) => input(cpu, direction, repeats)));
  table[first + 3] = changingFlags(other(12, (cpu) => output(cpu, direction, repeats)));
}

function copy(cpu: Z80, direction: number, repeats: boolean): void {
  const value = cpu.bus.read(advance(cpu, Pair.HL, direction), Access.Data);
  cpu.write(advance(cpu, Pair.DE, direction), value, Access.Data);
  const more = advance(cpu, Pair.BC, -1) !== 1;
  const kept = cpu.flags & (Flag.Sign | Flag.Zero | Flag.Carry);
  cpu.flags = kept | leakedFlags(value + cpu.a) | (more ? Flag.Parity : 0);
  if (repeats && more) {
    repeat(cpu);
  }
}

function search(cpu: Z80, direction: number, repeats: boolean): void {
  const value = cpu.bus.read(advance(cpu, Pair.HL, direction), Access.Data);
  const difference = (cpu.a - value) & 0xff;
  const halfCarry = (cpu.a ^ value ^ difference) & Flag.HalfCarry;
  const more = advance(cpu, Pair.BC, -1) !== 1;
  cpu.wz = (cpu.wz + direction) & 0xffff;
  cpu.flags =
    (cpu.flags & Flag.Carry) |
    (resultFlags(difference) & ~Flag.XY) |
    leakedFlags(difference - (halfCarry ? 1 : 0)) |
    halfCarry |
    (more ? Flag.Parity : 0) |
    Flag.Subtract;
  if (repeats && more && difference !== 0) {
    repeat(cpu);
  }
}

function input(cpu: Z80, direction: number, repeats: boolean): void {
  const port = cpu.pair(Pair.BC);
  cpu.wz = (port + direction) & 0xffff;
  const value = cpu.input(port);
  // The write comes after the port has been read.
  cpu.clock += 3;
  cpu.registers[Register.B]--;
  cpu.write(advance(cpu, Pair.HL, direction), value, Access.Data);
  finishTransfer(cpu, value, cpu.wz & 0xff, repeats);
}

function output(cpu: Z80, direction: number, repeats: boolean): void {
  const value = cpu.bus.read(advance(cpu, Pair.HL, direction), Access.Data);
  cpu.registers[Register.B]--;
  const port = cpu.pair(Pair.BC);
  cpu.wz = (port + direction) & 0xffff;
  cpu.output(port, value);
  finishTransfer(cpu, value, cpu.registers[Register.L], repeats);
}

/** The flags of a port transfer come from a hidden addition of the byte and `addend`. */
function finishTransfer(cpu: Z80, value: number, addend: number, repeats: boolean): void {
  const count = cpu.registers[Register.B];
  const sum = value + addend;
  cpu.flags =
    resultFlags(count) |
    (value & 0x80 ? Flag.Subtract : 0) |
    (sum > 0xff ? Flag.HalfCarry | Flag.Carry : 0) |
    (logicFlags[(sum & 7) ^ count] & Flag.Parity);
  if (repeats && count !== 0) {
    repeat(cpu);
    // While it repeats, B goes through the adder again, and is stepped if there was a carry.
    const step = cpu.flags & Flag.Subtract ? -1 : 1;
    const stepped = cpu.flags & Flag.Carry ? count + step : count;
    const flags = (cpu.flags & ~Flag.HalfCarry) | ((count ^ stepped) & Flag.HalfCarry);
    cpu.flags = flags ^ (~logicFlags[stepped & 7] & Flag.Parity);
  }
}

/** Steps a pair and returns what it held. */
function advance(cpu: Z80, pair: Pair, direction: number): number {
  const value = cpu.pair(pair);
  cpu.setPair(pair, value + direction);
  return value;
}

/** X is bit 3 of a hidden result, as usual, but Y is its bit 1. */
function leakedFlags(result: number): number {
  return (result & Flag.X) | ((result << 4) & Flag.Y);
}

function repeat(cpu: Z80): void {
  cpu.clock += 5;
  cpu.pc = (cpu.pc - 2) & 0xffff;
  cpu.wz = (cpu.pc + 1) & 0xffff;
  cpu.flags = (cpu.flags & ~Flag.XY) | ((cpu.pc >> 8) & Flag.XY);
}
