/** Cycles and bytes: beside each line, above each routine, and in the status bar. */
import type { CodeLens, InlayHint, Range } from 'vscode-languageserver';
import { projectFile } from '../../assembler/project/project';
import type { SourceRange } from '../../assembler/source-file';
import { NONE, type Span, SpanKind } from '../../assembler/source-map';
import { counted, hex } from '../../hardware/numbers';
import type { Analysis } from '../analysis/analysis';
import {
  costOfSelection,
  costOfSpans,
  describeCost,
  explainCost,
  type Occasion,
  occasionsOf,
} from '../analysis/cost';
import type { Document } from '../analysis/document';
import { decodeSpan } from '../analysis/instructions';
import { SHOW_REFERENCES_COMMAND, type Status } from '../protocol';
import { certainDiagnostics } from './missing-context';

/** Hints are padded to one column, so that they read as a table and not as more operands. */
const HINT_COLUMN = 36;

interface Hint {
  readonly label: string;
  readonly tooltip?: string;
}

export function costHints(document: Document, range: Range): InlayHint[] {
  const { analysis, source } = document;
  const hints: InlayHint[] = [];
  const lastLine = Math.min(range.end.line, source.lineCount - 1);
  for (let line = range.start.line; line <= lastLine; line++) {
    const occasions = occasionsOf(document, document.lines(line));
    if (occasions.length > 0) {
      const position = source.positionAt(source.lineEnd(line));
      const { label, tooltip } = hintFor(analysis, occasions);
      const width = source.lineText(line).replaceAll('\t', '    ').length;
      hints.push({
        position,
        label: ' '.repeat(Math.max(2, HINT_COLUMN - width)) + label,
        tooltip,
      });
    }
  }
  return hints;
}

function hintFor(analysis: Analysis, occasions: Occasion[]): Hint {
  const hints = occasions.slice(0, 100).map(({ spans }) => hintForSpans(analysis, spans));
  const labels = [...new Set(hints.map(({ label }) => label))];
  if (labels.length === 1) {
    return hints[0];
  }
  const more = labels.length > 2 ? ' or ...' : '';
  return {
    label: labels.slice(0, 2).join(' or ') + more,
    tooltip: 'It differs between expansions.',
  };
}

function hintForSpans(analysis: Analysis, spans: Span[]): Hint {
  const [first] = spans;
  if (spans.length === 1 && first.kind === SpanKind.Fill) {
    return { label: `${counted(first.size, 'byte')} free` };
  }
  const cost = costOfSpans(analysis, spans);
  const label = describeCost(analysis, cost);
  if (first.offset === NONE && first.address !== NONE) {
    return { label: `${label} at ${hex(first.address, 4)}` };
  }
  const decoded = spans.length === 1 ? decodeSpan(analysis, first) : [];
  if (decoded.length !== 1) {
    return { label };
  }
  // A branch takes one time or the other, not anything between.
  const isBranch = decoded[0].instruction.cyclesTaken !== undefined;
  return {
    label: isBranch ? label.replace('-', '/') : label,
    tooltip: explainCost(analysis, decoded[0]),
  };
}

/** `showsReferences` says that the editor has a command to list them. */
export function routineSummaries(document: Document, showsReferences: boolean): CodeLens[] {
  const { analysis, uri } = document;
  return analysis.symbols.definedIn(document.file).flatMap((symbol) => {
    const routine = analysis.routines.startedBy(symbol);
    if (!routine?.isCode) {
      return [];
    }
    const range = analysis.rangeOf(analysis.symbols.get(symbol).definition as SourceRange);
    const uses = counted(analysis.symbols.usesOf(symbol).length, 'reference');
    const title = `${counted(routine.size, 'byte')}, ${uses}`;
    const command = showsReferences ? SHOW_REFERENCES_COMMAND : '';
    return [{ range, command: { title, command, arguments: [uri, range.start] } }];
  });
}

export function status(document: Document, selection: Range): Status {
  const { analysis } = document;
  const { project } = analysis.build;
  const selected = document.sourceRange(selection);
  // A statement counts if any of it is selected.
  const firstLine = document.lines(selection.start.line);
  const cut = analysis.build.sourceMap.within(firstLine).find(({ end }) => end > selected.start);
  const range = { ...selected, start: Math.min(selected.start, cut?.start ?? Infinity) };
  const cost = selected.end > selected.start ? costOfSelection(document, range) : undefined;
  const isAlone = analysis.standing === 'alone';
  const uri = analysis.surroundings.uriOf(projectFile(project));
  return {
    language: analysis.language.id,
    dialect: project.dialect,
    project: isAlone ? undefined : { name: project.name, uri },
    errors: certainDiagnostics(analysis).filter(({ severity }) => severity === 'error').length,
    selection: cost && { ...cost, text: describeCost(analysis, cost) },
    bank: isAlone ? undefined : bankNear(document, selection.start.line),
  };
}

/** Looks ever further from the line, since most of a file may be comments or constants. */
function bankNear(document: Document, line: number): Status['bank'] {
  const { analysis, source } = document;
  for (let reach = 0; reach <= source.lineCount * 4; reach = reach * 4 + 1) {
    const below = occasionsOf(document, document.lines(line, line + reach));
    const above = occasionsOf(document, document.lines(Math.max(0, line - reach), line));
    const spans = [...(below[0]?.spans ?? []), ...(above[0]?.spans.toReversed() ?? [])];
    const span = spans.find(({ offset }) => analysis.bankAt(offset));
    const bank = span && analysis.bankAt(span.offset);
    if (bank) {
      return { name: bank.name, size: bank.size, free: bank.size - bank.used };
    }
  }
  return undefined;
}
