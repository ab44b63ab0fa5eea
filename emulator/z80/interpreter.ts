import { Access } from '../observer';
import { addWords } from './alu';
import { operateOnByte } from './byte-operations';
import { Kind } from './instruction';
import { opcodes } from './instructions/opcodes';
import { Aftermath, Pair, Register } from './registers';
import type { Z80 } from './z80';

/**
 * Executes instructions until the clock reaches `until` or the CPU's deadline: at least one, unless
 * the bus stops it. The CPU must not be halted.
 *
 * A call costs more than most instructions do, so the commonest are in this one loop. Booleans are
 * compared with `true` because V8 would otherwise test them for every kind of falsehood.
 */
export function interpret(cpu: Z80, until: number): void {
  const { bus, registers } = cpu;
  const unprefixed = opcodes;
  do {
    const pc = cpu.pc;
    if (cpu.watched === true && bus.stopsBefore(pc)) {
      cpu.endRun();
      return;
    }

    const bytes = bus.fetch(pc);
    let instruction = unprefixed[bytes & 0xff];
    let operand = (bytes >> 8) & 0xffff;
    if (instruction.next !== undefined) {
      instruction = instruction.next[operand & 0xff];
      operand = bytes >>> 16;
      if (instruction.next !== undefined) {
        // After $DD $CB, the opcode follows the displacement.
        instruction = instruction.next[operand >> 8];
      }
    }
    cpu.pc = (pc + instruction.length) & 0xffff;
    cpu.refresh = (cpu.refresh + instruction.fetches) & 0x7f;
    cpu.clock = (cpu.clock + instruction.cycles) | 0;

    switch (instruction.kind) {
      case Kind.Nothing:
        break;
      case Kind.IdlePrefix:
        // It is no instruction, so SCF and CCF still see the one before it.
        cpu.aftermath = (cpu.aftermath & Aftermath.ChangedFlags) | Aftermath.Prefix;
        continue;
      case Kind.Copy:
        registers[instruction.target] = registers[instruction.source];
        break;
      case Kind.LoadByte:
        registers[instruction.target] = operand;
        break;
      case Kind.ReadByte: {
        const address = cpu.operandAddress(instruction.pointer, operand);
        registers[instruction.target] = bus.read(address, Access.Data);
        break;
      }
      case Kind.WriteByte: {
        const address = cpu.operandAddress(instruction.pointer, operand);
        cpu.write(address, registers[instruction.source], Access.Data);
        break;
      }
      case Kind.WriteConstant: {
        const address = cpu.operandAddress(instruction.pointer, operand);
        const value = instruction.pointer === Pair.HL ? operand & 0xff : operand >> 8;
        cpu.write(address, value, Access.Data);
        break;
      }
      case Kind.ReadAccumulator: {
        const address = instruction.pair === Pair.None ? operand : cpu.pair(instruction.pair);
        cpu.wz = (address + 1) & 0xffff;
        registers[Register.A] = bus.read(address, Access.Data);
        break;
      }
      case Kind.WriteAccumulator: {
        const address = instruction.pair === Pair.None ? operand : cpu.pair(instruction.pair);
        cpu.wz = (registers[Register.A] << 8) | ((address + 1) & 0xff);
        cpu.write(address, registers[Register.A], Access.Data);
        break;
      }

      case Kind.LoadPair:
        cpu.setPair(instruction.pair, operand);
        break;
      case Kind.ReadPair:
        cpu.setPair(instruction.pair, cpu.readWord(operand));
        break;
      case Kind.WritePair:
        cpu.writeWord(operand, cpu.pair(instruction.pair));
        break;
      case Kind.StepPair:
        cpu.setPair(instruction.pair, cpu.pair(instruction.pair) + instruction.setting);
        break;
      case Kind.AddPair:
        addWords(cpu, instruction.pair, instruction.addend);
        break;
      case Kind.Push:
        cpu.push(cpu.pair(instruction.pair));
        break;
      case Kind.Pop:
        cpu.setPair(instruction.pair, cpu.pop());
        break;

      case Kind.JumpRelative:
        if ((cpu.flags & instruction.mask) === instruction.setting) {
          cpu.jumpRelative(operand);
        }
        break;
      case Kind.CountAndJump:
        if (registers[Register.B]-- !== 1) {
          cpu.jumpRelative(operand);
        }
        break;
      case Kind.Jump:
        cpu.wz = operand;
        if ((cpu.flags & instruction.mask) === instruction.setting) {
          cpu.pc = operand;
        }
        break;
      case Kind.Call:
        cpu.wz = operand;
        if ((cpu.flags & instruction.mask) === instruction.setting) {
          cpu.clock += 7;
          cpu.call(operand);
        }
        break;
      case Kind.Return:
        if ((cpu.flags & instruction.mask) === instruction.setting) {
          cpu.clock += 6;
          cpu.return();
        }
        break;

      case Kind.Other:
        instruction.perform(cpu, operand);
        break;
      default:
        operateOnByte(cpu, instruction, operand);
    }
    cpu.aftermath = instruction.aftermath;
  } while (cpu.clock < until && cpu.clock < cpu.deadline);
}
