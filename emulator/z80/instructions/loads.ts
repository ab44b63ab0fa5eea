/** LD, PUSH, POP and the exchanges. */
import { Access } from '../../observer';
import { resultFlags } from '../alu';
import { type Definition, Kind } from '../instruction';
import { Aftermath, Flag, Pair, Register } from '../registers';
import type { Z80 } from '../z80';
import {
  immediateByte,
  inMemory,
  type OpcodeTable,
  other,
  pairsWith,
  registerCodes,
  registerFor,
} from './definitions';

export function addLoads(table: OpcodeTable, pointer: Pair): void {
  addByteLoads(table, pointer);
  addAccumulatorLoads(table);
  addWordLoads(table, pointer);
  addStackLoads(table, pointer);
  // EX AF,AF', EXX, EX (SP),HL and EX DE,HL, which no prefix changes
  table[0x08] = other(4, exchangeAf);
  table[0xd9] = other(4, exchangePairs);
  table[0xe3] = other(19, (cpu) => exchangeWithStack(cpu, pointer));
  table[0xeb] = other(4, exchangeDeAndHl);
}

export function addExtendedLoads(table: OpcodeTable): void {
  pairsWith(Pair.HL).forEach((pair, code) => {
    // LD (nn),rr and LD rr,(nn)
    table[0x43 | (code << 4)] = { kind: Kind.WritePair, pair, length: 3, cycles: 16 };
    table[0x4b | (code << 4)] = { kind: Kind.ReadPair, pair, length: 3, cycles: 16 };
  });
  // LD I,A, LD R,A, LD A,I and LD A,R
  table[0x47] = storeSpecial('i');
  table[0x4f] = storeSpecial('r');
  table[0x57] = loadSpecial('i');
  table[0x5f] = loadSpecial('r');
}

function addByteLoads(table: OpcodeTable, pointer: Pair): void {
  for (const code of registerCodes) {
    const target = registerFor(code, pointer);
    // LD r,r' and LD r,n
    for (const sourceCode of registerCodes) {
      table[0x40 | (code << 3) | sourceCode] = {
        kind: Kind.Copy,
        target,
        source: registerFor(sourceCode, pointer),
      };
    }
    table[0x06 | (code << 3)] = { kind: Kind.LoadByte, target, ...immediateByte };
    // LD r,(HL) and LD (HL),r. Beside an indexed operand, H and L are themselves.
    table[0x46 | (code << 3)] = { kind: Kind.ReadByte, target: code, ...inMemory(pointer, 7) };
    table[0x70 | code] = { kind: Kind.WriteByte, source: code, ...inMemory(pointer, 7) };
  }
  // LD (HL),n
  table[0x36] =
    pointer === Pair.HL
      ? { kind: Kind.WriteConstant, pointer, length: 2, cycles: 10 }
      : { kind: Kind.WriteConstant, pointer, length: 3, cycles: 15 };
}

/** Between A and (BC), (DE) or (nn). */
function addAccumulatorLoads(table: OpcodeTable): void {
  table[0x02] = { kind: Kind.WriteAccumulator, pair: Pair.BC, cycles: 7 };
  table[0x12] = { kind: Kind.WriteAccumulator, pair: Pair.DE, cycles: 7 };
  table[0x32] = { kind: Kind.WriteAccumulator, length: 3, cycles: 13 };
  table[0x0a] = { kind: Kind.ReadAccumulator, pair: Pair.BC, cycles: 7 };
  table[0x1a] = { kind: Kind.ReadAccumulator, pair: Pair.DE, cycles: 7 };
  table[0x3a] = { kind: Kind.ReadAccumulator, length: 3, cycles: 13 };
}

function addWordLoads(table: OpcodeTable, pointer: Pair): void {
  // LD rr,nn
  pairsWith(pointer).forEach((pair, code) => {
    table[0x01 | (code << 4)] = { kind: Kind.LoadPair, pair, length: 3, cycles: 10 };
  });
  // LD (nn),HL, LD HL,(nn) and LD SP,HL
  table[0x22] = { kind: Kind.WritePair, pair: pointer, length: 3, cycles: 16 };
  table[0x2a] = { kind: Kind.ReadPair, pair: pointer, length: 3, cycles: 16 };
  table[0xf9] = other(6, (cpu) => cpu.setPair(Pair.SP, cpu.pair(pointer)));
}

function addStackLoads(table: OpcodeTable, pointer: Pair): void {
  [Pair.BC, Pair.DE, pointer].forEach((pair, code) => {
    table[0xc1 | (code << 4)] = { kind: Kind.Pop, pair, cycles: 10 };
    table[0xc5 | (code << 4)] = { kind: Kind.Push, pair, cycles: 11 };
  });
  // POP AF and PUSH AF
  table[0xf1] = other(10, (cpu) => {
    const value = cpu.pop();
    cpu.a = value >> 8;
    cpu.flags = value & 0xff;
  });
  table[0xf5] = other(11, (cpu) => cpu.push((cpu.a << 8) | cpu.flags));
}

function storeSpecial(register: 'i' | 'r'): Definition {
  return other(5, (cpu) => {
    cpu[register] = cpu.a;
    cpu.hadEffect = true;
  });
}

function loadSpecial(register: 'i' | 'r'): Definition {
  const load = other(5, (cpu) => {
    cpu.a = cpu[register];
    cpu.flags = (cpu.flags & Flag.Carry) | resultFlags(cpu.a) | (cpu.iff2 ? Flag.Parity : 0);
    cpu.hadEffect = true;
  });
  return { ...load, aftermath: Aftermath.ChangedFlags | Aftermath.CopiedInterruptFlag };
}

function exchangeAf(cpu: Z80): void {
  const flags = cpu.flags;
  cpu.flags = cpu.alternateFlags;
  cpu.alternateFlags = flags;
  swapWithAlternate(cpu, Register.A);
}

function exchangePairs(cpu: Z80): void {
  for (let register = Register.B; register <= Register.L; register++) {
    swapWithAlternate(cpu, register);
  }
}

function swapWithAlternate({ registers, alternates }: Z80, register: Register): void {
  const value = registers[register];
  registers[register] = alternates[register];
  alternates[register] = value;
}

function exchangeWithStack(cpu: Z80, pair: Pair): void {
  const { bus, sp } = cpu;
  const value = cpu.pair(pair);
  const above = (sp + 1) & 0xffff;
  cpu.wz = bus.read(sp, Access.Stack) | (bus.read(above, Access.Stack) << 8);
  cpu.write(above, value >> 8, Access.Stack);
  cpu.write(sp, value & 0xff, Access.Stack);
  cpu.setPair(pair, cpu.wz);
}

function exchangeDeAndHl(cpu: Z80): void {
  const de = cpu.pair(Pair.DE);
  cpu.setPair(Pair.DE, cpu.pair(Pair.HL));
  cpu.setPair(Pair.HL, de);
}
