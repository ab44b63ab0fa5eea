import { SpanKind } from '../../assembler/source-map';
import { Access } from '../../emulator/observer';
import type { Instruction } from '../../hardware/instruction-set';
import { memoryOf, type Place } from '../../hardware/memory';
import { hex } from '../../hardware/numbers';
import { instructionAt } from '../bytes';
import type { Trace } from '../trace/probe';
import type { Report } from './problem';
import { ALL_BITS, type WrittenMemory } from './written-memory';

const blockMoves = /^(ld[id]r?|out[id]|ot[id]r)$/;
const leftShifts = /^(asl|rol|sla|rl)$/;
const rightShifts = /^(lsr|ror|srl|rr)$/;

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
    } else if (leftShifts.test(mnemonic)) {
      // Eight shifts replace a byte, which is how pads are read.
      this.carriedBits = ((bits << 1) | 1) & ALL_BITS;
    } else if (rightShifts.test(mnemonic)) {
      this.carriedBits = (bits >> 1) | 0x80;
    } else if (!this.isValueIgnored(instruction)) {
      this.report(
        'uninitialized-read',
        () => `${this.nameOf(address, place)} is read before anything has written it.`,
      );
    }
  }

  private isValueIgnored(instruction: Instruction): boolean {
    const { machine, calls, instructionAddress } = this.trace;
    const next = instructionAt(machine, (instructionAddress + instruction.size) & 0xffff);
    const isSavedByHandler = /^(pha|push)$/.test(next.mnemonic) && calls.isInterruptedSince(0);
    return instruction.mnemonic === 'nop' || isSavedByHandler || this.isSkip(instruction);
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
