/** Gives every constant and operand its final value, once addresses are known. */
import { type ProgramSymbol, Progress } from '../entities';
import type { Value } from '../expressions/arithmetic';
import { divisionByZero } from '../expressions/early-values';
import { type Expression, type Scope, Step } from '../expressions/expression';
import type { Program } from '../program';
import { Stage } from '../report/reporter';
import { explainUnknownName } from '../report/unknown-names';
import { applyFixup, type Fixup, isJumpWithinPart } from './fixups';
import type { Part } from './sections';

export class Resolver implements Scope {
  /** What the last expression turned out to depend on. */
  private isBroken = false;
  private isFromAddress = false;
  private needsLinking = false;

  constructor(private readonly program: Program) {}

  resolveAll(): void {
    const { modules } = this.program;
    for (const { lateConstants } of modules) {
      lateConstants.forEach((symbol) => this.resolveConstant(symbol));
    }
    for (const { fixups } of modules) {
      fixups.forEach((fixup) => this.resolveFixup(fixup));
    }
  }

  valueOf(reference: number): Value {
    const named = this.program.catalogue.symbolAt(reference);
    const symbol = named.target;
    const isUsable = symbol.progress === Progress.Waiting || symbol.progress === Progress.Resolved;
    this.isBroken ||= !symbol.isDefined || !isUsable;
    this.isFromAddress ||= symbol.isFromAddress;
    this.needsLinking ||= symbol.needsLinking || symbol.module !== named.module;
    return symbol.value;
  }

  addressOf(part: Part, offset: number): number {
    this.isFromAddress = true;
    this.needsLinking = true;
    return part.address + offset;
  }

  private resolveFixup(fixup: Fixup): void {
    const value = this.evaluate(fixup.expression);
    if (value !== undefined) {
      const isEarly = !this.needsLinking || isJumpWithinPart(this.program, fixup);
      const stage = isEarly ? Stage.Resolving : Stage.Linking;
      applyFixup(this.program, fixup, value, this.isFromAddress, stage);
    }
  }

  /** Works through what a constant depends on with a stack of its own, for a chain of any length. */
  private resolveConstant(first: ProgramSymbol): void {
    const { code, catalogue } = this.program;
    const stack: { symbol: ProgramSymbol; expression: Expression; references: number[] }[] = [];
    const visit = (symbol: ProgramSymbol): void => {
      const { expression } = symbol;
      if (expression && symbol.progress === Progress.Waiting) {
        symbol.progress = Progress.Resolving;
        stack.push({ symbol, expression, references: code.referencesOf(expression).reverse() });
      }
    };
    visit(first);
    while (stack.length > 0) {
      const { symbol, expression, references } = stack[stack.length - 1];
      const reference = references.pop();
      if (reference === undefined) {
        stack.pop();
        const value = this.evaluate(expression);
        symbol.value = value ?? 0;
        symbol.progress = value === undefined ? Progress.Broken : Progress.Resolved;
        symbol.isFromAddress = this.isFromAddress;
        symbol.needsLinking = this.needsLinking;
        continue;
      }
      const needed = catalogue.symbolAt(reference).target;
      if (needed.progress === Progress.Resolving) {
        this.reportCycle(needed, symbol);
      }
      visit(needed);
    }
  }

  private reportCycle(first: ProgramSymbol, last: ProgramSymbol): void {
    const message = `'${first.name.text}' depends on itself`;
    const isDirect = first === last;
    this.program.reporter.error(
      {
        rule: 'circular-constant',
        message: isDirect ? `${message}; for a name that changes, use DEFL` : message,
        range: first.definition,
        related:
          !isDirect && last.definition
            ? [{ message: `through '${last.name.text}'`, range: last.definition }]
            : [],
      },
      first.site,
      Stage.Linking,
    );
  }

  /** Undefined if it has no value, in which case the cause has been reported. */
  private evaluate(expression: Expression): Value | undefined {
    this.isBroken = false;
    this.isFromAddress = false;
    this.needsLinking = false;
    const value = this.program.code.evaluate(expression, this);
    if (value !== undefined && !this.isBroken) {
      return value;
    }
    this.reportUnknownNames(expression);
    if (!this.isBroken) {
      this.program.reporter.error(divisionByZero(expression), expression.site, Stage.Resolving);
    }
    return undefined;
  }

  private reportUnknownNames({ first, last, site }: Expression): void {
    const { code, catalogue, reporter, isIncomplete } = this.program;
    for (let index = first; index < last && !isIncomplete; index++) {
      const reference = code.operandAt(index);
      const symbol = code.stepAt(index) === Step.Symbol ? catalogue.symbolAt(reference) : undefined;
      if (symbol && !symbol.target.isDefined) {
        const range = catalogue.rangeAt(reference);
        const explain = explainUnknownName(this.program, symbol, range);
        const stage = symbol.mayBeImported ? Stage.Linking : Stage.Resolving;
        reporter.errorExplainedLater({ rule: 'unknown-name', range }, explain, site, stage);
      }
    }
  }
}
