import { Pair, Register } from '../registers';
import type { Z80 } from '../z80';

/** Carries out an instruction whose opcode has been fetched. */
export type Operation = (cpu: Z80) => void;

/** By opcode. */
export type OpcodeTable = Operation[];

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
