/** Arithmetic and logic on bytes and words, and the instructions that work on A alone. */
import {
  addWords,
  addWordsWithCarry,
  adjustDecimal,
  Arithmetic,
  calculate,
  decrement,
  increment,
  logicFlags,
  setCarryFlags,
  Shift,
  shift,
  subtract,
} from '../alu';
import { Flag, Pair } from '../registers';
import type { Z80 } from '../z80';
import { type OpcodeTable, pairsWith, registerCodes, registerFor } from './operands';

export function addArithmetic(table: OpcodeTable, pointer: Pair): void {
  for (let operation = Arithmetic.Add; operation <= Arithmetic.Compare; operation++) {
    addCalculation(table, pointer, operation);
  }
  addByteCounting(table, pointer);
  addWordArithmetic(table, pointer);
  addAccumulatorOperations(table);
}

export function addExtendedArithmetic(table: OpcodeTable): void {
  pairsWith(Pair.HL).forEach((pair, code) => {
    // SBC HL,rr and ADC HL,rr
    table[0x42 | (code << 4)] = (cpu) => addToHlWithCarry(cpu, pair, -1);
    table[0x4a | (code << 4)] = (cpu) => addToHlWithCarry(cpu, pair, 1);
  });
  for (let copy = 0; copy < 8; copy++) {
    // NEG
    table[0x44 | (copy << 3)] = (cpu) => {
      cpu.a = subtract(cpu, 0, cpu.a, 0);
    };
  }
  // RRD and RLD
  table[0x67] = (cpu) => rotateDigits(cpu, 'right');
  table[0x6f] = (cpu) => rotateDigits(cpu, 'left');
}

/** One operation on A, with each register, with (HL) and with n. */
function addCalculation(table: OpcodeTable, pointer: Pair, operation: Arithmetic): void {
  const row = operation << 3;
  for (const code of registerCodes) {
    const source = registerFor(code, pointer);
    table[0x80 | row | code] = (cpu) => calculate(cpu, operation, cpu.registers[source]);
  }
  table[0x86 | row] = (cpu) => calculate(cpu, operation, cpu.read(cpu.operandAddress(pointer)));
  table[0xc6 | row] = (cpu) => calculate(cpu, operation, cpu.fetchByte());
}

/** INC and DEC, of each register and of (HL). */
function addByteCounting(table: OpcodeTable, pointer: Pair): void {
  for (const code of registerCodes) {
    const register = registerFor(code, pointer);
    table[0x04 | (code << 3)] = (cpu) => {
      cpu.registers[register] = increment(cpu, cpu.registers[register]);
    };
    table[0x05 | (code << 3)] = (cpu) => {
      cpu.registers[register] = decrement(cpu, cpu.registers[register]);
    };
  }
  table[0x34] = (cpu) => {
    const address = cpu.operandAddress(pointer);
    const result = increment(cpu, cpu.read(address));
    cpu.clock += 1;
    cpu.write(address, result);
  };
  table[0x35] = (cpu) => {
    const address = cpu.operandAddress(pointer);
    const result = decrement(cpu, cpu.read(address));
    cpu.clock += 1;
    cpu.write(address, result);
  };
}

function addWordArithmetic(table: OpcodeTable, pointer: Pair): void {
  pairsWith(pointer).forEach((pair, code) => {
    // INC rr
    table[0x03 | (code << 4)] = (cpu) => {
      cpu.clock += 2;
      cpu.setPairOrSp(pair, cpu.pairOrSp(pair) + 1);
    };
    // DEC rr
    table[0x0b | (code << 4)] = (cpu) => {
      cpu.clock += 2;
      cpu.setPairOrSp(pair, cpu.pairOrSp(pair) - 1);
    };
    // ADD HL,rr
    table[0x09 | (code << 4)] = (cpu) => {
      const left = cpu.pair(pointer);
      cpu.clock += 7;
      cpu.wz = (left + 1) & 0xffff;
      cpu.setPair(pointer, addWords(cpu, left, cpu.pairOrSp(pair)));
    };
  });
}

function addAccumulatorOperations(table: OpcodeTable): void {
  for (const kind of [Shift.Rlc, Shift.Rrc, Shift.Rl, Shift.Rr]) {
    // RLCA, RRCA, RLA and RRA
    table[0x07 | (kind << 3)] = (cpu) => {
      const kept = cpu.flags & Flag.SignZeroParity;
      cpu.a = shift(cpu, kind, cpu.a);
      cpu.flags = kept | (cpu.flags & ~Flag.SignZeroParity);
    };
  }
  // DAA
  table[0x27] = adjustDecimal;
  // CPL
  table[0x2f] = (cpu) => {
    cpu.a = ~cpu.a;
    const kept = cpu.flags & (Flag.SignZeroParity | Flag.Carry);
    cpu.setFlags(kept | (cpu.a & Flag.XY) | Flag.HalfCarry | Flag.Subtract);
  };
  // SCF and CCF
  table[0x37] = (cpu) => setCarryFlags(cpu, Flag.Carry);
  table[0x3f] = (cpu) => setCarryFlags(cpu, cpu.flags & Flag.Carry ? Flag.HalfCarry : Flag.Carry);
}

function addToHlWithCarry(cpu: Z80, pair: Pair, sign: number): void {
  const hl = cpu.pair(Pair.HL);
  cpu.clock += 7;
  cpu.wz = (hl + 1) & 0xffff;
  cpu.setPair(Pair.HL, addWordsWithCarry(cpu, hl, cpu.pairOrSp(pair), sign));
}

/** Rotates three digits: the low one of A, and the two at HL. */
function rotateDigits(cpu: Z80, direction: 'left' | 'right'): void {
  const address = cpu.pair(Pair.HL);
  const digits = ((cpu.a & 0x0f) << 8) | cpu.read(address);
  const rotated =
    direction === 'left' ? (digits << 4) | (digits >> 8) : (digits >> 4) | (digits << 8);
  cpu.clock += 4;
  cpu.write(address, rotated & 0xff);
  cpu.a = (cpu.a & 0xf0) | ((rotated >> 8) & 0x0f);
  cpu.wz = (address + 1) & 0xffff;
  cpu.setFlags((cpu.flags & Flag.Carry) | logicFlags[cpu.a]);
}
