/** Arithmetic and logic on bytes and words, and the instructions that work on A alone. */
import { Access } from '../../observer';
import {
  addWordsWithCarry,
  adjustDecimal,
  logicFlags,
  setCarryFlags,
  Shift,
  subtract,
} from '../alu';
import { type Definition, Kind } from '../instruction';
import { Flag, Pair, Register } from '../registers';
import type { Z80 } from '../z80';
import {
  changingFlags,
  immediateByte,
  inMemory,
  type OpcodeTable,
  other,
  pairsWith,
  registerCodes,
  registerFor,
} from './definitions';

/** ADD, ADC, SUB, SBC, AND, XOR, OR and CP. */
const calculations: readonly Definition[] = [
  { kind: Kind.Add, target: Register.A },
  { kind: Kind.Add, target: Register.A, mask: Flag.Carry },
  { kind: Kind.Subtract, target: Register.A },
  { kind: Kind.Subtract, target: Register.A, mask: Flag.Carry },
  { kind: Kind.And, target: Register.A },
  { kind: Kind.Xor, target: Register.A },
  { kind: Kind.Or, target: Register.A },
  { kind: Kind.Compare },
].map(changingFlags);

export function addArithmetic(table: OpcodeTable, pointer: Pair): void {
  addCalculations(table, pointer);
  addCounting(table, pointer, 0x04, Kind.Increment);
  addCounting(table, pointer, 0x05, Kind.Decrement);
  addWordArithmetic(table, pointer);
  addAccumulatorOperations(table);
}

export function addExtendedArithmetic(table: OpcodeTable): void {
  // SBC HL,rr and ADC HL,rr
  pairsWith(Pair.HL).forEach((pair, code) => {
    table[0x42 | (code << 4)] = changingFlags(other(11, (cpu) => addWordsWithCarry(cpu, pair, -1)));
    table[0x4a | (code << 4)] = changingFlags(other(11, (cpu) => addWordsWithCarry(cpu, pair, 1)));
  });
  for (let copy = 0; copy < 8; copy++) {
    table[0x44 | (copy << 3)] = changingFlags(other(4, negate));
  }
  // RRD and RLD
  table[0x67] = changingFlags(other(14, (cpu) => rotateDigits(cpu, 'right')));
  table[0x6f] = changingFlags(other(14, (cpu) => rotateDigits(cpu, 'left')));
}

/** Each operation on A, with each register, with (HL) and with n. */
function addCalculations(table: OpcodeTable, pointer: Pair): void {
  calculations.forEach((calculation, index) => {
    const row = index << 3;
    for (const code of registerCodes) {
      table[0x80 | row | code] = { ...calculation, source: registerFor(code, pointer) };
    }
    table[0x86 | row] = { ...calculation, ...inMemory(pointer, 7) };
    table[0xc6 | row] = { ...calculation, ...immediateByte };
  });
}

/** INC or DEC, of each register and of (HL). */
function addCounting(table: OpcodeTable, pointer: Pair, first: number, kind: Kind): void {
  for (const code of registerCodes) {
    const register = registerFor(code, pointer);
    table[first | (code << 3)] = changingFlags({ kind, source: register, target: register });
  }
  table[first | 0x30] = changingFlags({
    kind,
    writesBack: true,
    ...inMemory(pointer, 11),
  });
}

function addWordArithmetic(table: OpcodeTable, pointer: Pair): void {
  pairsWith(pointer).forEach((pair, code) => {
    const row = code << 4;
    // INC rr, DEC rr and ADD HL,rr
    table[0x03 | row] = { kind: Kind.StepPair, pair, setting: 1, cycles: 6 };
    table[0x0b | row] = { kind: Kind.StepPair, pair, setting: -1, cycles: 6 };
    table[0x09 | row] = changingFlags({
      kind: Kind.AddPair,
      pair: pointer,
      addend: pair,
      cycles: 11,
    });
  });
}

function addAccumulatorOperations(table: OpcodeTable): void {
  // RLCA, RRCA, RLA and RRA
  const rotation = { kind: Kind.RotateAccumulator, source: Register.A, target: Register.A };
  for (const setting of [Shift.Rlc, Shift.Rrc, Shift.Rl, Shift.Rr]) {
    table[0x07 | (setting << 3)] = changingFlags({ ...rotation, setting });
  }
  // DAA, CPL, SCF and CCF
  table[0x27] = changingFlags(other(4, adjustDecimal));
  table[0x2f] = changingFlags(other(4, complement));
  table[0x37] = changingFlags(other(4, (cpu) => setCarryFlags(cpu, Flag.Carry)));
  table[0x3f] = changingFlags(other(4, complementCarry));
}

function negate(cpu: Z80): void {
  cpu.a = subtract(cpu, 0, cpu.a, 0);
}

function complement(cpu: Z80): void {
  const kept = cpu.flags & (Flag.SignZeroParity | Flag.Carry);
  cpu.a = ~cpu.a;
  cpu.flags = kept | (cpu.a & Flag.XY) | Flag.HalfCarry | Flag.Subtract;
}

function complementCarry(cpu: Z80): void {
  setCarryFlags(cpu, cpu.flags & Flag.Carry ? Flag.HalfCarry : Flag.Carry);
}

/** Rotates three digits: the low one of A, and the two at HL. */
function rotateDigits(cpu: Z80, direction: 'left' | 'right'): void {
  const address = cpu.pair(Pair.HL);
  const digits = ((cpu.a & 0x0f) << 8) | cpu.bus.read(address, Access.Data);
  const rotated =
    direction === 'left' ? (digits << 4) | (digits >> 8) : (digits >> 4) | (digits << 8);
  cpu.write(address, rotated & 0xff, Access.Data);
  cpu.a = (cpu.a & 0xf0) | ((rotated >> 8) & 0x0f);
  cpu.wz = (address + 1) & 0xffff;
  cpu.flags = (cpu.flags & Flag.Carry) | logicFlags[cpu.a];
}
