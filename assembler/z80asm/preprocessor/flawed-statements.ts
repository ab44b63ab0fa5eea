import type { Assembler } from '../assembler';
import { explainFlaw } from '../text/flaws';

/** Reports the text in the current statement that is no token at all. */
export function reportFlaw(assembler: Assembler): void {
  const { statement, flaw } = assembler.reader;
  const range = statement.range(flaw);
  assembler.error(explainFlaw(statement.value(flaw), assembler.cursor.textOf(range), range));
}
