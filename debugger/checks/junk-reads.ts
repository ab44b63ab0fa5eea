import { SpanKind } from '../../assembler/source-map';
import { Access } from '../../emulator/observer';
import type { Instruction } from '../../hardware/instruction-set';
import { memoryOf, type Place } from '../../hardware/memory';
import { hex } from '../../hardware/numbers';
import { instructionAt } from '../bytes';
import type { Trace } from '../trace/probe';
import { needsRegister } from './needed-registers';
import type { Report } from './problem';
import { ALL_BITS, type WrittenMemory } from './written-memory';

const blockMoves = /^(ld[id]r?|out[id]|ot[id]r)$/;
const leftShifts = /^(asl|rol|sla|rl)$/;
const rightShifts = /^(lsr|ror|srl|rr)$/;

/** The bits of a byte that an instruction acts on, and those that its write leaves known (or -1). */
function effectOf(
  instruction: Instruction,
  bits: number,
  next: Instruction,
): { used: number; carried: number } {
  const { mnemonic } = instruction;
  // Eight shifts replace a byte, which is how pads are read. What falls out matters only if tested.
  const testsCarry = /^(bc[cs] |(jr|jp|call|ret) n?c\b)/.test(next.text());
  if (leftShifts.test(mnemonic)) {
    return { used: testsCarry ? 0x80 : 0, carried: ((bits << 1) | 1) & ALL_BITS };
  }
  if (rightShifts.test(mnemonic)) {
    return { used: testsCarry ? 0x01 : 0, carried: (bits >> 1) | 0x80 };
  }
  const bit = /^(?:bit|set|res) (\d),/.exec(instruction.text())?.[1];
  if (bit === undefined) {
    return { used: ALL_BITS, carried: -1 };
  }
  const mask = 1 << Number(bit);
  return mnemonic === 'bit' ? { used: mask, carried: -1 } : { used: 0, carried: bits | mask };
}

/** The `uninitialized-read` check: judges each read of a byte that was never written. */
export class JunkReads {
  /** The bits that the coming write of this instruction will leave known, or -1 for all of them. */
  carriedBits = -1;

  constructor(
    private readonly trace: Trace,
    private readonly written: WrittenMemory,
    private readonly report: Report,
  ) {}

  judge(address: number, place: Place, access: Access): void {
    // Reading the video chip's memory is mostly a way to prime its buffer or step its address.
    if (access === Access.Port) {
      return;
    }
    const bits = this.written.bitsOf(place);
    const instruction = instructionAt(this.trace.machine, this.trace.instructionAddress);
    const { mnemonic } = instruction;
    if (access === Access.Dma || blockMoves.test(mnemonic)) {
      // Junk that is only moved harms nothing until it is used or shown.
      this.carriedBits = bits;
      return;
    }
    const next = instructionAt(this.trace.machine, this.nextAddress(instruction));
    const { carried, used } = effectOf(instruction, bits, next);
    this.carriedBits = carried;
    if ((used & ~bits) !== 0 && !this.isValueIgnored(instruction, next, address)) {
      this.report(
        'uninitialized-read',
        () => `${this.nameOf(address, place)} is read before anything has written it.`,
      );
    }
  }

  private nextAddress({ size }: Instruction): number {
    return (this.trace.instructionAddress + size) & 0xffff;
  }

  private isValueIgnored(instruction: Instruction, next: Instruction, address: number): boolean {
    const isOnlySaved = next.mnemonic === 'pha' || next.mnemonic === 'push';
    return (
      instruction.mnemonic === 'nop' ||
      isOnlySaved ||
      this.isSkip(instruction) ||
      this.isSpareHalf(instruction, address)
    );
  }

  /** Only A can be loaded alone from an address, so a pair is often loaded for one of its halves. */
  private isSpareHalf(instruction: Instruction, address: number): boolean {
    const { machine, calls } = this.trace;
    const [, high, low] = /^ld ([bdh])([cel]),\(/.exec(instruction.text()) ?? [];
    if (high === undefined) {
      return false;
    }
    const isLow = address === instruction.address;
    const otherHalf = machine.resolve('cpu', isLow ? address + 1 : address - 1);
    const returns = calls
      .frames()
      .map((frame) => frame.returnAddress)
      .reverse();
    return (
      this.written.bitsOf(otherHalf) === ALL_BITS &&
      !needsRegister(machine, isLow ? low : high, {
        address: this.nextAddress(instruction),
        returns,
      })
    );
  }

  /** A lone opcode that takes the next instruction for its operand, so as to skip it. */
  private isSkip({ mnemonic, size }: Instruction): boolean {
    const { machine, info, instructionAddress, instructionPlace } = this.trace;
    const span = info?.source.spanAt(instructionPlace);
    if (span && span.kind !== SpanKind.Binary) {
      return span.kind === SpanKind.Data && span.size < size;
    }
    const skipped = instructionAt(machine, instructionAddress + 1);
    const facts = machine.description.instructionSet.mnemonics.get(skipped.mnemonic);
    return (
      mnemonic === 'bit' &&
      skipped.size === size - 1 &&
      skipped.flow === 'next' &&
      !facts?.undocumented
    );
  }

  private nameOf(address: number, place: Place): string {
    const { info } = this.trace;
    const variable = info?.variableAt(place);
    if (!info || !variable) {
      return `${memoryOf(place) === 'save' ? 'Cartridge RAM' : 'RAM'} at ${hex(address, 4)}`;
    }
    const offset = place - info.placeOf(variable.symbol);
    return `${variable.symbol.name}${offset > 0 ? `+${offset}` : ''} (${hex(address, 4)})`;
  }
}
