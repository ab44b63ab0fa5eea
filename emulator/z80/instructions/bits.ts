/** The opcodes after $CB: shifts, BIT, RES and SET. */
import { type Definition, Kind } from '../instruction';
import { Pair, Register } from '../registers';
import { changingFlags, type OpcodeTable } from './definitions';

/** With IX or IY every opcode works on memory, and its register gets a copy of the result. */
export function bitOpcodes(pointer: Pair): OpcodeTable {
  return Array.from({ length: 256 }, (_, opcode): Definition => {
    const operation = operationOf(opcode);
    const register: Register = opcode & 7;
    const writesBack = operation.kind !== Kind.TestBit;
    const target = writesBack ? register : Register.None;
    if (pointer === Pair.HL && register !== Register.None) {
      return { ...operation, source: register, target };
    }
    const size = pointer === Pair.HL ? { length: 1, cycles: 8 } : { length: 3, cycles: 16 };
    const cycles = size.cycles + (writesBack ? 3 : 0);
    return { ...operation, pointer, writesBack, target, length: size.length, cycles };
  });
}

function operationOf(opcode: number): Definition {
  const row = (opcode >> 3) & 7;
  const mask = 1 << row;
  if (opcode < 0x40) {
    return changingFlags({ kind: Kind.Shift, setting: row });
  }
  if (opcode < 0x80) {
    return changingFlags({ kind: Kind.TestBit, mask });
  }
  return { kind: Kind.ChangeBit, mask, setting: opcode < 0xc0 ? 0 : mask };
}
