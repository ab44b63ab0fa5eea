import { isSilenced } from '../../assembler/silencing';
import type { Span } from '../../assembler/source-map';
import { hex } from '../../hardware/numbers';
import type { Trace } from '../trace/probe';
import type { Culprit, Problem } from './problem';
import { type CheckName, checkRules } from './rules';

/** A loop at start-up may go on for a few frames, but it will not run again after a patch. */
const RECURRING_FRAMES = 30;

/** What became of an instruction's first breach of a rule. */
interface Verdict {
  readonly detail: string;
  /** Absent if it counts with a neighbouring instruction. */
  readonly problem?: Problem;
}

/** Turns the checks' reports into problems: one for each rule and line, unless it is turned off. */
export class Findings {
  private readonly byKey = new Map<string, Problem>();
  private readonly recurring = new Set<Problem>();
  /** By rule and instruction. Undefined where the rule is turned off. */
  private readonly known = new Map<CheckName, Map<number, Verdict | undefined>>();

  constructor(
    private readonly trace: Trace,
    private readonly onProblem: (problem: Problem) => void,
  ) {}

  get problems(): Problem[] {
    return [...this.byKey.values()];
  }

  report(rule: CheckName, describe: () => string, culprit?: Culprit): void {
    const { trace } = this;
    const place = culprit?.place ?? trace.instructionPlace;
    const byPlace = this.known.get(rule) ?? new Map<number, Verdict | undefined>();
    this.known.set(rule, byPlace);
    if (!byPlace.has(place)) {
      const address = culprit?.address ?? trace.instructionAddress;
      const span = trace.info?.source.spanAt(place);
      // With no lines to go by, a run of instructions that all trip a rule counts as one.
      const isRun =
        !span && [1, 2, 3].some((size) => byPlace.has(place - size) || byPlace.has(place + size));
      byPlace.set(
        place,
        isRun ? { detail: describe() } : this.add(rule, describe(), span, address, culprit?.moment),
      );
    }
    const verdict = byPlace.get(place);
    if (verdict) {
      const { detail, problem } = verdict;
      if (problem && (culprit?.moment ?? trace).frame >= problem.frame + RECURRING_FRAMES) {
        this.recurring.add(problem);
      }
      trace.raise(rule, detail);
    }
  }

  /** Forgets the problems that have kept happening, and returns them. */
  withdrawRecurring(): Problem[] {
    const withdrawn = [...this.recurring];
    withdrawn.forEach((problem) => this.byKey.delete(problemKey(problem)));
    this.recurring.clear();
    this.known.clear();
    return withdrawn;
  }

  /** A new build may turn a rule off, or on. */
  forgetVerdicts(): void {
    this.known.clear();
  }

  /** Undefined if the rule is turned off there. */
  add(
    rule: CheckName,
    detail: string,
    span: Span | undefined,
    address?: number,
    { time, frame } = { time: this.trace.instructionTime, frame: this.trace.frame },
  ): Verdict | undefined {
    const build = this.trace.info?.build;
    const isOffForLine =
      build && span && isSilenced(build, { rule, range: span, expansion: span.expansion });
    if (isOffForLine || build?.project.disabledRules.includes(rule)) {
      return undefined;
    }
    const file = span && build?.files[span.file];
    const [start, end] =
      span && file ? [file.positionAt(span.start), file.positionAt(span.end)] : [];
    const where = file || address === undefined ? '' : `, at ${hex(address, 4)}`;
    const { consequence, cure } = checkRules[rule];
    const when = address === undefined ? '' : ` (Frame ${frame}${where}.)`;
    const problem: Problem = {
      rule,
      message: `${detail} ${consequence} ${cure}${when}`,
      file: file?.path,
      line: start && start.line + 1,
      column: start && start.character + 1,
      endColumn: start && end?.line === start.line ? end.character + 1 : undefined,
      address,
      frame,
      time: Math.max(0, time),
    };
    const key = problemKey(problem);
    if (!this.byKey.has(key)) {
      this.byKey.set(key, problem);
      this.onProblem(problem);
    }
    return { detail, problem: this.byKey.get(key) };
  }
}

/** The same for two problems that are one mistake. */
export function problemKey({ rule, file, line, address, message }: Problem): string {
  if (address === undefined) {
    return message;
  }
  return file === undefined ? `${rule} ${address}` : `${rule} ${file}:${line}`;
}
