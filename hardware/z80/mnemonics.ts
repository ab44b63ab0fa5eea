/** What each Z80 mnemonic does, and which flags it may change. */
import type { MnemonicFacts } from '../instruction-set';
import type { Opcode } from './opcodes';

const ALL = 'S Z H P/V N C';
const ALL_BUT_CARRY = 'S Z H P/V N';
const CARRIES = 'H N C';
const NO_FLAGS = '';

const facts: Readonly<Record<string, readonly [flags: string, summary: string]>> = {
  adc: [ALL, 'Adds the operand and the carry to A or HL.'],
  add: [ALL, 'Adds the operand to A, HL, IX or IY.'],
  and: [ALL, 'Keeps only the bits of A that are also set in the operand, and clears the carry.'],
  bit: [ALL_BUT_CARRY, 'Tests one bit: Z is set if the bit is 0.'],
  call: [NO_FLAGS, 'Pushes the return address and jumps to a routine.'],
  ccf: [CARRIES, 'Inverts the carry.'],
  cp: [ALL, 'Compares A with the operand: Z is set if they are equal, and C if A is lower.'],
  cpd: [ALL_BUT_CARRY, 'Compares A with (HL), then decrements HL and BC.'],
  cpdr: [ALL_BUT_CARRY, 'Searches down from HL for the byte in A, through at most BC bytes.'],
  cpi: [ALL_BUT_CARRY, 'Compares A with (HL), then increments HL and decrements BC.'],
  cpir: [ALL_BUT_CARRY, 'Searches up from HL for the byte in A, through at most BC bytes.'],
  cpl: ['H N', 'Inverts every bit of A.'],
  daa: ['S Z H P/V C', 'Corrects A to two decimal digits after an addition or subtraction.'],
  dec: [ALL_BUT_CARRY, 'Subtracts 1, leaving the carry alone. On a pair it changes no flag.'],
  di: [NO_FLAGS, 'Disables maskable interrupts.'],
  djnz: [NO_FLAGS, 'Decrements B, and jumps to a near address unless B is then 0.'],
  ei: [NO_FLAGS, 'Enables maskable interrupts, from the end of the next instruction.'],
  ex: [NO_FLAGS, 'Exchanges two pairs, or a pair and the word on top of the stack.'],
  exx: [NO_FLAGS, 'Exchanges BC, DE and HL with their alternates.'],
  halt: [NO_FLAGS, 'Waits for an interrupt.'],
  im: [NO_FLAGS, 'Sets the interrupt mode. In mode 1 an interrupt calls $0038.'],
  in: [ALL_BUT_CARRY, 'Reads a byte from a port. Only the (C) forms change flags.'],
  inc: [ALL_BUT_CARRY, 'Adds 1, leaving the carry alone. On a pair it changes no flag.'],
  ind: [ALL, 'Reads port C into (HL), then decrements HL and B.'],
  indr: [ALL, 'Reads B bytes from port C into memory, down from HL.'],
  ini: [ALL, 'Reads port C into (HL), then increments HL and decrements B.'],
  inir: [ALL, 'Reads B bytes from port C into memory, up from HL.'],
  jp: [NO_FLAGS, 'Jumps to an address, or to the one held in HL, IX or IY.'],
  jr: [NO_FLAGS, 'Jumps to an address from 128 bytes before the next instruction to 127 after.'],
  ld: [NO_FLAGS, 'Copies the second operand to the first.'],
  ldd: ['H P/V N', 'Copies (HL) to (DE), then decrements HL, DE and BC.'],
  lddr: ['H P/V N', 'Copies BC bytes from HL to DE, working downwards.'],
  ldi: ['H P/V N', 'Copies (HL) to (DE), then increments HL and DE and decrements BC.'],
  ldir: ['H P/V N', 'Copies BC bytes from HL to DE, working upwards.'],
  neg: [ALL, 'Subtracts A from 0.'],
  nop: [NO_FLAGS, 'Does nothing.'],
  or: [ALL, "Sets the operand's bits in A, and clears the carry."],
  otdr: [ALL, 'Writes B bytes from memory to port C, down from HL.'],
  otir: [ALL, 'Writes B bytes from memory to port C, up from HL.'],
  out: [NO_FLAGS, 'Writes a byte to a port.'],
  outd: [ALL, 'Writes (HL) to port C, and decrements HL and B.'],
  outi: [ALL, 'Writes (HL) to port C, increments HL and decrements B.'],
  pop: [NO_FLAGS, 'Takes a word off the stack into a pair.'],
  push: [NO_FLAGS, 'Puts a pair on the stack.'],
  res: [NO_FLAGS, 'Clears one bit.'],
  ret: [NO_FLAGS, 'Returns from a routine, to the address on top of the stack.'],
  reti: [NO_FLAGS, 'Returns from a maskable interrupt. It does not enable interrupts.'],
  retn: [NO_FLAGS, 'Returns from a non-maskable interrupt, and restores the interrupt enable.'],
  rl: [ALL, 'Rotates left through the carry.'],
  rla: [CARRIES, 'Rotates A left through the carry.'],
  rlc: [ALL, 'Rotates left: bit 7 goes to both bit 0 and the carry.'],
  rlca: [CARRIES, 'Rotates A left: bit 7 goes to both bit 0 and the carry.'],
  rld: [ALL_BUT_CARRY, 'Rotates three nibbles left: the low one of A and the two of (HL).'],
  rr: [ALL, 'Rotates right through the carry.'],
  rra: [CARRIES, 'Rotates A right through the carry.'],
  rrc: [ALL, 'Rotates right: bit 0 goes to both bit 7 and the carry.'],
  rrca: [CARRIES, 'Rotates A right: bit 0 goes to both bit 7 and the carry.'],
  rrd: [ALL_BUT_CARRY, 'Rotates three nibbles right: the low one of A and the two of (HL).'],
  rst: [NO_FLAGS, 'Calls one of the addresses $00, $08 and so on to $38, in a single byte.'],
  sbc: [ALL, 'Subtracts the operand and the carry from A or HL.'],
  scf: [CARRIES, 'Sets the carry.'],
  set: [NO_FLAGS, 'Sets one bit.'],
  sla: [ALL, 'Shifts left into the carry, bringing in a 0.'],
  sll: [ALL, 'Shifts left into the carry, bringing in a 1.'],
  sra: [ALL, 'Shifts right into the carry, keeping the sign.'],
  srl: [ALL, 'Shifts right into the carry, bringing in a 0.'],
  sub: [ALL, 'Subtracts the operand from A.'],
  xor: [ALL, 'Inverts the bits of A that are set in the operand, and clears the carry.'],
};

export const mnemonics: ReadonlyMap<string, MnemonicFacts> = new Map(
  Object.entries(facts).map(([name, [, summary]]) => [
    name,
    { summary, undocumented: name === 'sll' },
  ]),
);

const pairs = ['bc', 'de', 'hl', 'sp', 'ix', 'iy'];

/** The documented flags that an opcode may change. */
export function flagsOf({ mnemonic, operands: [first, second] }: Opcode): string {
  const [usual] = facts[mnemonic];
  switch (mnemonic) {
    case 'add':
      return first === 'a' ? usual : CARRIES;
    case 'inc':
    case 'dec':
      return pairs.includes(first) ? NO_FLAGS : usual;
    case 'in':
      return second === '(c)' ? usual : NO_FLAGS;
    case 'ld':
      return second === 'i' || second === 'r' ? ALL_BUT_CARRY : usual;
    case 'pop':
    case 'ex':
      return first === 'af' ? ALL : usual;
    default:
      return usual;
  }
}
