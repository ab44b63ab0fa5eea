import { Access } from '../observer';
import { add, decrement, increment, logicFlags, shift, subtract, testBit } from './alu';
import { type Instruction, Kind } from './instruction';
import { Flag, Pair, Register } from './registers';
import type { Z80 } from './z80';

/**
 * Arithmetic, logic and bit instructions. Each takes a byte from a register, memory or `operand`,
 * works on it, and may put the result in a register, in memory or in both.
 */
export function operateOnByte(cpu: Z80, instruction: Instruction, operand: number): void {
  const { registers } = cpu;
  const { pointer, source, target } = instruction;
  let address = 0;
  let value = operand & 0xff;
  if (source !== Register.None) {
    value = registers[source];
  } else if (pointer !== Pair.None) {
    address = cpu.operandAddress(pointer, operand);
    value = cpu.bus.read(address, Access.Data);
  }

  switch (instruction.kind) {
    case Kind.Add:
      value = add(cpu, registers[Register.A], value, cpu.flags & instruction.mask);
      break;
    case Kind.Subtract:
      value = subtract(cpu, registers[Register.A], value, cpu.flags & instruction.mask);
      break;
    case Kind.Compare:
      subtract(cpu, registers[Register.A], value, 0);
      cpu.flags = (cpu.flags & ~Flag.XY) | (value & Flag.XY);
      break;
    case Kind.And:
      value &= registers[Register.A];
      cpu.flags = logicFlags[value] | Flag.HalfCarry;
      break;
    case Kind.Xor:
      value ^= registers[Register.A];
      cpu.flags = logicFlags[value];
      break;
    case Kind.Or:
      value |= registers[Register.A];
      cpu.flags = logicFlags[value];
      break;
    case Kind.Increment:
      value = increment(cpu, value);
      break;
    case Kind.Decrement:
      value = decrement(cpu, value);
      break;
    case Kind.Shift:
      value = shift(cpu, instruction.setting, value);
      break;
    case Kind.RotateAccumulator: {
      const kept = cpu.flags & Flag.SignZeroParity;
      value = shift(cpu, instruction.setting, value);
      cpu.flags = kept | (cpu.flags & ~Flag.SignZeroParity);
      break;
    }
    case Kind.TestBit:
      testBit(cpu, value & instruction.mask, pointer === Pair.None ? value : cpu.wz >> 8);
      break;
    case Kind.ChangeBit:
      value = (value & ~instruction.mask) | instruction.setting;
      break;
  }

  if (target !== Register.None) {
    registers[target] = value;
  }
  if (instruction.writesBack === true) {
    cpu.write(address, value, Access.Data);
  }
}
