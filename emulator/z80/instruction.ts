import { Aftermath, Pair, Register } from './registers';
import type { Z80 } from './z80';

export enum Kind {
  Nothing,
  /** $DD or $FD before an opcode that it does not change. */
  IdlePrefix,
  // Loads of a byte
  Copy,
  LoadByte,
  ReadByte,
  WriteByte,
  WriteConstant,
  ReadAccumulator,
  WriteAccumulator,
  // Words
  LoadPair,
  ReadPair,
  WritePair,
  StepPair,
  AddPair,
  Push,
  Pop,
  // Control
  JumpRelative,
  CountAndJump,
  Jump,
  Call,
  Return,
  /** One that is seldom used or slow anyway, and so has a function of its own. */
  Other,
  // Operations on a byte
  Add,
  Subtract,
  Compare,
  And,
  Xor,
  Or,
  Increment,
  Decrement,
  Shift,
  RotateAccumulator,
  TestBit,
  ChangeBit,
}

/** An opcode, decoded: what kind of thing it does, and to what. */
export class Instruction {
  readonly kind: Kind = Kind.Nothing;
  /** In bytes, T-states and opcode fetches, with any prefix. `cycles` is the least it takes. */
  readonly length: number = 1;
  readonly cycles: number = 4;
  readonly fetches: number = 1;

  readonly source: Register = Register.None;
  readonly target: Register = Register.None;
  /** HL, or IX or IY with a displacement, if the operand is in memory. */
  readonly pointer: Pair = Pair.None;
  /** Whether an operation on a byte in memory puts its result there. */
  readonly writesBack: boolean = false;

  /** For instructions on words: the pair that is changed, or else used, and the one added to it. */
  readonly pair: Pair = Pair.None;
  readonly addend: Pair = Pair.None;
  /** The flag that a condition tests, the carry that arithmetic takes in, or a bit to work on. */
  readonly mask: number = 0;
  /** What the masked flag must be or the masked bit becomes, a kind of shift, or a step. */
  readonly setting: number = 0;
  readonly aftermath: number = Aftermath.None;

  /** For `Kind.Other`. */
  readonly perform: Operation = doNothing;
  /** For a prefix: the instructions that it leads to, by opcode. */
  readonly next: readonly Instruction[] | undefined = undefined;

  constructor(definition: Definition) {
    Object.assign(this, definition);
  }
}

/** `operand` is the two bytes after the opcode. */
export type Operation = (cpu: Z80, operand: number) => void;

/** Whatever differs from NOP, leaving out the cost of a prefix. */
export type Definition = Partial<Instruction>;

function doNothing(): void {}
