import { counted } from '../../hardware/numbers';
import { limits } from '../limits';

/** Many times what it takes to fill a section. */
const LONGEST_STATEMENT = 1_000_000;

/** Abandons the whole build: the input is past one of the limits. */
export class LimitPassed extends Error {}

export function tooManyLines(): LimitPassed {
  const limit = counted(limits.expandedLines, 'expanded line');
  return new LimitPassed(`the program grows past the limit of ${limit}`);
}

/** Stops a statement that doubles at each step before it fills the memory. */
export function checkStatementLength(tokens: number): void {
  if (tokens > LONGEST_STATEMENT) {
    const limit = counted(LONGEST_STATEMENT, 'token');
    throw new LimitPassed(`a statement grows past the limit of ${limit}`);
  }
}
