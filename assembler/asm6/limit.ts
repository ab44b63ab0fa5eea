import { limits } from '../limits';

/** Ends an assembly at once: going on past a limit would only take time and memory. */
export class LimitReached extends Error {}

/** The limit on depth was reached by a file that leads back to itself. */
export class EndlessInclude extends LimitReached {}

export function tooManyLines(): LimitReached {
  return new LimitReached(
    `this expands past the limit of ${limits.expandedLines / 1e6} million lines`,
  );
}
