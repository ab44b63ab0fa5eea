/** A file in no project may be a part of one that we cannot see, and is then judged leniently. */
import type { Diagnostic } from '../../assembler/diagnostic';
import { stemOf } from '../../assembler/project/project';
import type { SourceRange } from '../../assembler/source-file';
import type { Analysis } from '../analysis/analysis';
import { type Document, rangeOnLine } from '../analysis/document';
import type { Token } from '../analysis/line';
import { symbolsOf } from '../analysis/symbol-index';

/** A whole program says where it goes, or at least is called `main`. */
export function isFragment({ isAlone, build }: Analysis): boolean {
  if (!isAlone || /^main$/i.test(stemOf(build.project.sources[0]))) {
    return false;
  }
  const [entry] = build.files;
  return !/^[^;\n]*\borg\s/im.test(entry?.text(0, entry.bytes.length) ?? '');
}

/** What the rest of a program would supply: an origin, a folder to include from, a block's end. */
const rulesOfContext = /origin|unsettled|missing-file|unmatched|nameless/;

/** A line with a name from elsewhere is not judged, unless that is a near miss of a name here. */
export function isFaultOfFragment(
  analysis: Analysis,
  { rule, range, message }: Diagnostic,
): boolean {
  if (!range || rulesOfContext.test(rule)) {
    return false;
  }
  const document = analysis.document(range.file);
  const [unknown] = unknownNames(document, document.source.lineAt(range.start));
  return !unknown || (unknown.start === range.start && message.includes('did you mean'));
}

function unknownNames(document: Document, line: number): SourceRange[] {
  const { language, build, symbols } = document.analysis;
  const rangeOf = (token: Token): SourceRange => document.sourceRange(rangeOnLine(line, token));
  return document.line(line).statements.flatMap((statement) => {
    const isKnown = (token: Token): boolean =>
      token === statement.operation
        ? symbols.macroNamed(token.text) !== undefined
        : symbolsOf(build.references.within(rangeOf(token))).length > 0 ||
          language.isRegister(token, statement);
    const words = statement.operation ? [statement.operation, ...statement.operands] : [];
    return words
      .filter((token) => token.kind === 'name' && !language.keyword(token.text) && !isKnown(token))
      .map(rangeOf);
  });
}
