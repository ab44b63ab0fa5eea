/** A file in no project may be a part of one that we cannot see, and is then judged leniently. */
import type { Diagnostic } from '../../assembler/diagnostic';
import { stemOf } from '../../assembler/project/project';
import { NONE } from '../../assembler/source-map';
import type { Analysis } from '../analysis/analysis';
import { rangeOnLine } from '../analysis/document';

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
  const { language, build } = analysis;
  const document = analysis.document(range.file);
  const line = document.source.lineAt(range.start);
  const { statements } = document.line(line);
  const usesUnknownName = statements.some((statement) =>
    [statement.operation, ...statement.operands].some((token) => {
      if (token?.kind !== 'name' || language.isRegister(token, statement)) {
        return false;
      }
      const references = build.references.within(document.sourceRange(rangeOnLine(line, token)));
      const isSymbol = references.some(
        ({ symbol }) =>
          symbol !== NONE &&
          (token !== statement.operation || build.symbols[symbol].kind !== 'label'),
      );
      return !isSymbol && !language.keyword(token.text);
    }),
  );
  return !usesUnknownName || message.includes('did you mean');
}
