/** LD, PUSH, POP and the exchanges. */
import { Access } from '../../observer';
import { resultFlags } from '../alu';
import { Aftermath, Flag, Pair, Register } from '../registers';
import type { Z80 } from '../z80';
import { type OpcodeTable, pairsWith, registerCodes, registerFor } from './operands';

export function addLoads(table: OpcodeTable, pointer: Pair): void {
  addByteLoads(table, pointer);
  addAccumulatorLoads(table);
  addWordLoads(table, pointer);
  addStackLoads(table, pointer);
  addExchanges(table, pointer);
}

export function addExtendedLoads(table: OpcodeTable): void {
  pairsWith(Pair.HL).forEach((pair, code) => {
    // LD (nn),rr and LD rr,(nn)
    table[0x43 | (code << 4)] = (cpu) => cpu.writeWord(cpu.fetchWord(), cpu.pairOrSp(pair));
    table[0x4b | (code << 4)] = (cpu) => cpu.setPairOrSp(pair, cpu.readWord(cpu.fetchWord()));
  });
  // LD I,A
  table[0x47] = (cpu) => {
    cpu.clock += 1;
    cpu.i = cpu.a;
    cpu.hadEffect = true;
  };
  // LD R,A
  table[0x4f] = (cpu) => {
    cpu.clock += 1;
    cpu.r = cpu.a;
    cpu.hadEffect = true;
  };
  // LD A,I and LD A,R
  table[0x57] = (cpu) => loadSpecial(cpu, cpu.i);
  table[0x5f] = (cpu) => loadSpecial(cpu, cpu.r);
}

function addByteLoads(table: OpcodeTable, pointer: Pair): void {
  for (const code of registerCodes) {
    const target = registerFor(code, pointer);
    for (const sourceCode of registerCodes) {
      const source = registerFor(sourceCode, pointer);
      // LD r,r'
      table[0x40 | (code << 3) | sourceCode] = ({ registers }) => {
        registers[target] = registers[source];
      };
    }
    // LD r,n
    table[0x06 | (code << 3)] = (cpu) => {
      cpu.registers[target] = cpu.fetchByte();
    };
    // LD r,(HL) and LD (HL),r. Beside an indexed operand, H and L are themselves.
    table[0x46 | (code << 3)] = (cpu) => {
      cpu.registers[code] = cpu.read(cpu.operandAddress(pointer));
    };
    table[0x70 | code] = (cpu) => cpu.write(cpu.operandAddress(pointer), cpu.registers[code]);
  }
  // LD (HL),n
  table[0x36] = (cpu) => {
    const address = pointer === Pair.HL ? cpu.pair(Pair.HL) : cpu.indexedAddress(pointer, 2);
    cpu.write(address, cpu.fetchByte());
  };
}

/** Between A and (BC), (DE) or (nn). */
function addAccumulatorLoads(table: OpcodeTable): void {
  table[0x02] = (cpu) => storeAccumulator(cpu, cpu.pair(Pair.BC));
  table[0x12] = (cpu) => storeAccumulator(cpu, cpu.pair(Pair.DE));
  table[0x32] = (cpu) => storeAccumulator(cpu, cpu.fetchWord());
  table[0x0a] = (cpu) => loadAccumulator(cpu, cpu.pair(Pair.BC));
  table[0x1a] = (cpu) => loadAccumulator(cpu, cpu.pair(Pair.DE));
  table[0x3a] = (cpu) => loadAccumulator(cpu, cpu.fetchWord());
}

function addWordLoads(table: OpcodeTable, pointer: Pair): void {
  pairsWith(pointer).forEach((pair, code) => {
    // LD rr,nn
    table[0x01 | (code << 4)] = (cpu) => cpu.setPairOrSp(pair, cpu.fetchWord());
  });
  // LD (nn),HL and LD HL,(nn)
  table[0x22] = (cpu) => cpu.writeWord(cpu.fetchWord(), cpu.pair(pointer));
  table[0x2a] = (cpu) => cpu.setPair(pointer, cpu.readWord(cpu.fetchWord()));
  // LD SP,HL
  table[0xf9] = (cpu) => {
    cpu.clock += 2;
    cpu.sp = cpu.pair(pointer);
  };
}

function addStackLoads(table: OpcodeTable, pointer: Pair): void {
  [Pair.BC, Pair.DE, pointer].forEach((pair, code) => {
    // POP rr and PUSH rr
    table[0xc1 | (code << 4)] = (cpu) => cpu.setPair(pair, cpu.pop());
    table[0xc5 | (code << 4)] = (cpu) => {
      cpu.clock += 1;
      cpu.push(cpu.pair(pair));
    };
  });
  // POP AF and PUSH AF
  table[0xf1] = (cpu) => {
    const value = cpu.pop();
    cpu.a = value >> 8;
    cpu.flags = value & 0xff;
  };
  table[0xf5] = (cpu) => {
    cpu.clock += 1;
    cpu.push((cpu.a << 8) | cpu.flags);
  };
}

function addExchanges(table: OpcodeTable, pointer: Pair): void {
  // EX AF,AF'
  table[0x08] = (cpu) => {
    const flags = cpu.flags;
    cpu.flags = cpu.alternateFlags;
    cpu.alternateFlags = flags;
    swapWithAlternate(cpu, Register.A);
  };
  // EXX
  table[0xd9] = (cpu) => {
    for (let register = Register.B; register <= Register.L; register++) {
      swapWithAlternate(cpu, register);
    }
  };
  // EX (SP),HL
  table[0xe3] = (cpu) => {
    const value = cpu.pair(pointer);
    const above = (cpu.sp + 1) & 0xffff;
    cpu.wz = cpu.read(cpu.sp, Access.Stack) | (cpu.read(above, Access.Stack) << 8);
    cpu.clock += 1;
    cpu.write(above, value >> 8, Access.Stack);
    cpu.write(cpu.sp, value & 0xff, Access.Stack);
    cpu.clock += 2;
    cpu.setPair(pointer, cpu.wz);
  };
  // EX DE,HL, which no prefix changes
  table[0xeb] = (cpu) => {
    const de = cpu.pair(Pair.DE);
    cpu.setPair(Pair.DE, cpu.pair(Pair.HL));
    cpu.setPair(Pair.HL, de);
  };
}

function loadAccumulator(cpu: Z80, address: number): void {
  cpu.wz = (address + 1) & 0xffff;
  cpu.a = cpu.read(address);
}

function storeAccumulator(cpu: Z80, address: number): void {
  const a = cpu.a;
  cpu.wz = (a << 8) | ((address + 1) & 0xff);
  cpu.write(address, a);
}

function loadSpecial(cpu: Z80, value: number): void {
  cpu.clock += 1;
  cpu.a = value;
  cpu.setFlags((cpu.flags & Flag.Carry) | resultFlags(value) | (cpu.iff2 ? Flag.Parity : 0));
  cpu.aftermath |= Aftermath.CopiedInterruptFlag;
  cpu.hadEffect = true;
}

function swapWithAlternate({ registers, alternates }: Z80, register: Register): void {
  const value = registers[register];
  registers[register] = alternates[register];
  alternates[register] = value;
}
