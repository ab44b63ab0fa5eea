/** The words in which the opcodes are defined. */
import { type Definition, Kind, type Operation } from '../instruction';
import { Aftermath, Pair, Register } from '../registers';

/** By opcode. */
export type OpcodeTable = Definition[];

/** The registers that three bits of an opcode can name. */
export const registerCodes: readonly Register[] = [
  Register.B,
  Register.C,
  Register.D,
  Register.E,
  Register.H,
  Register.L,
  Register.A,
];

/** The register that a code means when a prefix has put `pointer` in the place of HL. */
export function registerFor(code: Register, pointer: Pair): Register {
  return code === Register.H || code === Register.L ? pointer + code - Register.H : code;
}

/** The pairs that two bits of an opcode name, in order. */
export function pairsWith(pointer: Pair): Pair[] {
  return [Pair.BC, Pair.DE, pointer, Pair.SP];
}

/** An operand at (HL), for which the instruction takes `cycles`, or at (IX+d) or (IY+d). */
export function inMemory(pointer: Pair, cycles: number): Definition {
  return pointer === Pair.HL ? { pointer, cycles } : { pointer, cycles: cycles + 8, length: 2 };
}

/** A source that is the byte after the opcode. */
export const immediateByte: Definition = { length: 2, cycles: 7 };

/** An instruction that the interpreter leaves to a function. */
export function other(cycles: number, perform: Operation): Definition {
  return { kind: Kind.Other, cycles, perform };
}

/** For flags that an instruction works out, as against those it only moves. */
export function changingFlags(definition: Definition): Definition {
  return { ...definition, aftermath: Aftermath.ChangedFlags };
}
