/** Indices into `Z80.registers`. Up to A they are the numbers that opcodes use. */
export enum Register {
  B,
  C,
  D,
  E,
  H,
  L,
  /** In an opcode, this means the byte at HL. */
  None,
  A,
  IXH,
  IXL,
  IYH,
  IYL,
  SPH,
  SPL,
}

export const REGISTER_COUNT = 14;

/** A pair is the index of its high register, which the low one follows. */
export enum Pair {
  BC = 0,
  DE = 2,
  HL = 4,
  None = 6,
  IX = 8,
  IY = 10,
  SP = 12,
}

export enum Flag {
  Carry = 0x01,
  Subtract = 0x02,
  /** Parity after logic, overflow after arithmetic. */
  Parity = 0x04,
  X = 0x08,
  HalfCarry = 0x10,
  Y = 0x20,
  Zero = 0x40,
  Sign = 0x80,
  /** The undocumented two, which as a rule copy bits 3 and 5 of a result. */
  XY = X | Y,
  /** The three that 16-bit addition and the rotations of A leave alone. */
  SignZeroParity = Sign | Zero | Parity,
}

/** What an instruction leaves behind that only the very next step can notice. */
export enum Aftermath {
  None = 0,
  /** The latch known as Q, which decides X and Y after SCF and CCF. */
  ChangedFlags = 1,
  /** LD A,I or LD A,R: an interrupt now spoils the copy of IFF2 in the parity flag. */
  CopiedInterruptFlag = 2,
  /** EI: one more instruction runs before an interrupt. */
  EnabledInterrupts = 4,
  /** A prefix that changes nothing: not even an NMI can come between it and what follows. */
  Prefix = 8,
}
