import { isSilenced } from '../../assembler/silencing';
import type { Span } from '../../assembler/source-map';
import { hex } from '../../hardware/numbers';
import type { Trace } from '../trace/probe';
import type { Culprit, Problem } from './problem';
import { type CheckName, checkRules } from './rules';

/** Turns the checks' reports into problems: one for each rule and line, unless it is turned off. */
export class Findings {
  readonly problems: Problem[] = [];
  private readonly reportedLines = new Set<string>();
  /** By rule and instruction: the particulars, or undefined where the rule is turned off. */
  private readonly known = new Map<CheckName, Map<number, string | undefined>>();

  constructor(
    private readonly trace: Trace,
    private readonly onProblem: (problem: Problem) => void,
  ) {}

  report(rule: CheckName, describe: () => string, culprit?: Culprit): void {
    const { trace } = this;
    const place = culprit?.place ?? trace.instructionPlace;
    const byPlace = this.known.get(rule) ?? new Map<number, string | undefined>();
    this.known.set(rule, byPlace);
    if (!byPlace.has(place)) {
      const address = culprit?.address ?? trace.instructionAddress;
      const span = trace.info?.source.spanAt(place);
      // With no lines to go by, a run of instructions that all trip a rule counts as one.
      const isRun =
        !span && [1, 2, 3].some((size) => byPlace.has(place - size) || byPlace.has(place + size));
      byPlace.set(
        place,
        isRun ? describe() : this.add(rule, describe(), span, address, culprit?.moment),
      );
    }
    const detail = byPlace.get(place);
    if (detail !== undefined) {
      trace.raise(rule, detail);
    }
  }

  /** A new build may turn a rule off, or on. */
  forgetVerdicts(): void {
    this.known.clear();
  }

  /** Returns the detail, or undefined if the rule is turned off there. */
  add(
    rule: CheckName,
    detail: string,
    span: Span | undefined,
    address?: number,
    { time, frame } = { time: this.trace.instructionTime, frame: this.trace.frame },
  ): string | undefined {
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
    if (!this.reportedLines.has(key)) {
      this.reportedLines.add(key);
      this.problems.push(problem);
      this.onProblem(problem);
    }
    return detail;
  }
}

/** The same for two problems that are one mistake. */
export function problemKey({ rule, file, line, address, message }: Problem): string {
  if (address === undefined) {
    return message;
  }
  return file === undefined ? `${rule} ${address}` : `${rule} ${file}:${line}`;
}
