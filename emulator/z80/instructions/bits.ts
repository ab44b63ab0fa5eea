/** The opcodes after $CB: shifts, BIT, RES and SET. */
import { shift, testBit } from '../alu';
import { Pair, Register } from '../registers';
import type { Z80 } from '../z80';
import type { OpcodeTable, Operation } from './operands';

/** The top two bits of an opcode. The next three give the bit, or the kind of shift. */
enum Group {
  Shift,
  Test,
  Reset,
  Set,
}

export function bitOpcodes(): OpcodeTable {
  return Array.from({ length: 256 }, (_, opcode) => bitOperation(opcode));
}

/** `$DD $CB d opcode`. The result also goes to the opcode's register, if it names one. */
export function indexedBitOperation(pointer: Pair): Operation {
  return (cpu) => {
    const address = cpu.indexedAddress(pointer, 2);
    const opcode = cpu.fetchByte();
    const result = operateOnMemory(cpu, opcode, address);
    if (groupOf(opcode) !== Group.Test && registerOf(opcode) !== Register.Memory) {
      cpu.registers[registerOf(opcode)] = result;
    }
  };
}

function bitOperation(opcode: number): Operation {
  const register = registerOf(opcode);
  if (register === Register.Memory) {
    return (cpu) => operateOnMemory(cpu, opcode, cpu.pair(Pair.HL));
  }
  return (cpu) => {
    const value = cpu.registers[register];
    cpu.registers[register] = operate(cpu, opcode, value, value);
  };
}

function operateOnMemory(cpu: Z80, opcode: number, address: number): number {
  const result = operate(cpu, opcode, cpu.read(address), cpu.wz >> 8);
  cpu.clock += 1;
  if (groupOf(opcode) !== Group.Test) {
    cpu.write(address, result);
  }
  return result;
}

function operate(cpu: Z80, opcode: number, value: number, leaked: number): number {
  const row = (opcode >> 3) & 7;
  switch (groupOf(opcode)) {
    case Group.Shift:
      return shift(cpu, row, value);
    case Group.Test:
      testBit(cpu, value & (1 << row), leaked);
      return value;
    case Group.Reset:
      return value & ~(1 << row);
    case Group.Set:
      return value | (1 << row);
  }
}

function groupOf(opcode: number): Group {
  return opcode >> 6;
}

function registerOf(opcode: number): Register {
  return opcode & 7;
}
