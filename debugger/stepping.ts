/** Where each kind of step ends, forwards and backwards. */
import { NONE, type Span } from '../assembler/source-map';
import type { Place } from '../hardware/memory';
import { currentLocation, isAtHalt } from './location';
import type { SourceLookup } from './program/source-lookup';
import type { InstructionTest, Tracer } from './trace/tracer';

export type StepKind = 'in' | 'over' | 'out';

export type Granularity = 'line' | 'instruction';

/** One step, from where the game is when it is made. */
export class Step {
  private readonly source: SourceLookup | undefined;
  /** The macro calls that the starting instruction came from, and those that the user sees. */
  private readonly macros: readonly number[];
  private readonly shownMacros: readonly number[];
  private readonly startTime: number;
  private readonly frameTime: number;

  constructor(
    private readonly tracer: Tracer,
    private readonly granularity: Granularity,
    macroDepth = Infinity,
  ) {
    this.source = granularity === 'line' ? tracer.info?.source : undefined;
    this.macros = this.macrosOf(this.source?.spanAt(currentLocation(tracer).place));
    this.shownMacros = this.macros.slice(0, macroDepth);
    this.startTime = tracer.time;
    this.frameTime = tracer.calls.topTime;
  }

  /** On a macro's call, stepping in runs nothing: the first line of its body is the same moment. */
  get entersMacro(): boolean {
    return this.shownMacros.length < this.macros.length;
  }

  get canStepOut(): boolean {
    return this.shownMacros.length > 0 || this.frameTime >= 0;
  }

  forward(kind: StepKind): InstructionTest {
    const { tracer, startTime } = this;
    const { calls } = tracer;
    // If an interrupt comes first, its return is to the starting instruction, which has yet to run.
    let isWaiting = tracer.machine.nextStep === 'interrupt' && !isAtHalt(tracer);
    let ownTime = startTime;
    return (address, place) => {
      const isDeeper =
        kind === 'in' ? calls.isInterruptedSince(startTime) : calls.topTime >= startTime;
      if (isDeeper) {
        return false;
      }
      if (isWaiting) {
        isWaiting = false;
        ownTime = tracer.time;
      }
      return tracer.time > ownTime && this.endsForwardStep(kind, address, place);
    };
  }

  /** Passes the moments that a step back may end at; it takes the latest. */
  backward(): InstructionTest {
    const { tracer, frameTime, source } = this;
    const { calls } = tracer;
    return (address, place) => {
      if (this.granularity === 'instruction') {
        return !calls.isInterruptedSince(frameTime + 1);
      }
      if (calls.topTime > frameTime) {
        return false;
      }
      const span = source?.spanAt(place);
      const isBetweenLines = span !== undefined && !source!.beginsLine(span, place);
      const isInMacro = span !== undefined && span.expansion !== NONE;
      const isInOtherMacro = isInMacro && this.depthAt(span) > this.sharedDepth(span);
      return !isBetweenLines && !isInOtherMacro && !tracer.isRepeating(address, place);
    };
  }

  /** The `macroDepth` of the stop, once the game is where the step ends. */
  endingDepth(kind?: StepKind): number | undefined {
    const span = this.source?.spanAt(currentLocation(this.tracer).place);
    if (kind === 'in' && this.entersMacro) {
      return this.shownMacros.length + 1;
    }
    return span && this.depthAt(span);
  }

  private endsForwardStep(kind: StepKind, address: number, place: Place): boolean {
    const { tracer, source, shownMacros } = this;
    const isSameFrame = tracer.calls.topTime === this.frameTime;
    if (kind === 'out' && shownMacros.length === 0) {
      return !isSameFrame;
    }
    const goesByRounds = kind === 'in' && this.granularity === 'instruction';
    if (!goesByRounds && tracer.isRepeating(address, place)) {
      return false;
    }
    const span = source?.spanAt(place);
    if (!span || !isSameFrame) {
      return true;
    }
    const skipped = kind === 'out' ? shownMacros.at(-1) : this.macros[shownMacros.length];
    const isInSkippedMacro = skipped !== undefined && this.macrosOf(span).includes(skipped);
    return !isInSkippedMacro && (source!.beginsLine(span, place) || !this.isSameLineAsLast(span));
  }

  /** A jump may land in the middle of a line, which still ends the step. */
  private isSameLineAsLast(span: Span): boolean {
    const source = this.source!;
    const last = source.spanAt(this.tracer.instructionPlace);
    return last?.file === span.file && source.lineOf(last).line === source.lineOf(span).line;
  }

  /** As far out as can be: a macro that begins at this instruction is not entered yet. */
  private depthAt(span: Span): number {
    const macros = this.macrosOf(span);
    const begun = macros.findLastIndex((macro) => this.source!.firstCodeOf(macro) !== span.index);
    return Math.max(begun + 1, this.sharedDepth(span));
  }

  private sharedDepth(span: Span): number {
    return this.macrosOf(span).filter((macro) => this.shownMacros.includes(macro)).length;
  }

  private macrosOf(span: Span | undefined): number[] {
    return span && this.source ? this.source.macroCalls(span.expansion) : [];
  }
}
