import { NONE, type Span, SpanKind } from '../../assembler/source-map';
import type { Stateful, StateStream } from '../../emulator/state';
import { memoryOf, NOWHERE, type Place, placeOf } from '../../hardware/memory';
import { hex } from '../../hardware/numbers';
import { instructionAt, spaceSize } from '../bytes';
import { nameOfCode } from '../program/describe';
import type { Trace } from '../trace/probe';
import type { Report } from './problem';
import { ALL_BITS, type WrittenMemory } from './written-memory';

const ROM_START = placeOf('rom', 0);

/** The `executing-data` check. Only the first step into a run of data is reported. */
export class ExecutionWatch implements Stateful {
  /** True from a reported step into data until the CPU is in code again. */
  isAstray = false;
  /** By byte of ROM: 1 where an instruction may begin with no question asked. */
  private readonly isCode: Uint8Array;
  private readonly labelled = new Set<number>();
  private lastAddress = 0;
  private lastPlace: Place = NOWHERE;
  /** The last instruction that was not code, whether that was a mistake or not. */
  private strayPlace: Place = NOWHERE;

  constructor(
    private readonly trace: Trace,
    private readonly written: WrittenMemory,
    private readonly report: Report,
  ) {
    const build = trace.info?.build;
    this.isCode = new Uint8Array(spaceSize(trace.machine, 'rom')).fill(build ? 0 : 1);
    for (let span = 0; build && span < build.sourceMap.count; span++) {
      const { sourceMap, layout } = build;
      if (sourceMap.kindOf(span) === SpanKind.Code && sourceMap.offsetOf(span) !== NONE) {
        const start = layout.placeAt(sourceMap.offsetOf(span)) - ROM_START;
        this.isCode.fill(1, Math.max(0, start), Math.max(0, start + sourceMap.sizeOf(span)));
      }
    }
    build?.symbols.forEach(({ kind, offset }) => kind === 'label' && this.labelled.add(offset));
  }

  instruction(address: number, place: Place): void {
    const offset = place - ROM_START;
    if (offset < 0 || offset >= this.isCode.length || this.isCode[offset] === 0) {
      this.judge(address, place);
    } else {
      this.isAstray = false;
    }
    this.lastAddress = address;
    this.lastPlace = place;
  }

  jam(): void {
    if (this.strayPlace !== this.lastPlace && !this.trace.info) {
      this.report('executing-data', () => 'The CPU has jammed on a byte that is no instruction.');
    }
  }

  transferState(state: StateStream): void {
    this.lastAddress = state.integer('lastAddress', this.lastAddress);
    this.lastPlace = state.integer('lastPlace', this.lastPlace);
    this.isAstray = state.boolean('isAstray', this.isAstray);
    this.strayPlace = state.integer('strayPlace', this.strayPlace);
  }

  private judge(address: number, place: Place): void {
    const memory = place === NOWHERE ? 'io' : memoryOf(place);
    const isCopy = memory !== 'rom' && memory !== 'io' && this.written.bitsOf(place) === ALL_BITS;
    const span = memory === 'rom' ? this.trace.info?.source.spanAt(place) : undefined;
    if (isCopy || (span && this.isInlineOpcode(span, address))) {
      return;
    }
    const isFirstStep = this.strayPlace !== this.lastPlace || this.trace.instructionTime <= 0;
    this.strayPlace = place;
    if (!isFirstStep || (span && this.isForeignCode(span, address))) {
      return;
    }
    const at = hex(address, 4);
    const from = { address: this.lastAddress, place: this.lastPlace };
    this.isAstray = true;
    if (span && span.kind !== SpanKind.Fill) {
      const origin = nameOfCode(this.trace.info, from.address, from.place);
      this.report(
        'executing-data',
        () => `The CPU has come from ${origin} into this data, at ${at}.`,
      );
    } else {
      const what =
        memory === 'ram' || memory === 'save'
          ? 'RAM that was never written'
          : 'no part of the program';
      this.report(
        'executing-data',
        () => `The CPU has gone from here to ${at}, which is ${what}.`,
        from,
      );
    }
  }

  /** An opcode written as data, because the assembler lacks it or to skip the next instruction. */
  private isInlineOpcode(span: Span, address: number): boolean {
    const { size, mnemonic, flow } = instructionAt(this.trace.machine, address);
    const next = this.trace.info?.build.sourceMap.atOffset(span.offset + span.size);
    if (span.kind === SpanKind.Fill) {
      return mnemonic === 'nop' && next?.kind === SpanKind.Code;
    }
    const isWhole =
      span.kind === SpanKind.Data && (span.address & 0xffff) === address && size >= span.size;
    const leadsToCode = flow === 'next' && next?.kind === SpanKind.Code;
    const isTable = this.labelled.has(span.offset) && size === span.size && !leadsToCode;
    return isWhole && !isTable && mnemonic !== 'brk' && flow !== 'halt';
  }

  /** A binary that is called, rather than fallen into, is code from elsewhere: a music driver, say. */
  private isForeignCode(span: Span, address: number): boolean {
    const before = this.trace.info?.build.sourceMap.atOffset(span.offset - 1);
    const isFallenInto =
      (span.address & 0xffff) === address &&
      before !== undefined &&
      this.trace.info?.source.isFallenInto(span.offset);
    return span.kind === SpanKind.Binary && !isFallenInto;
  }
}
