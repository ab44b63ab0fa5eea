import type { Hit } from './breakpoints/breakpoint';

/** Why, and how, the game has come to rest. */
export interface Stop {
  readonly reason: 'entry' | 'pause' | 'step' | 'goto' | 'breakpoint' | 'start-of-history';
  readonly hits?: readonly Hit[];
  readonly description?: string;
  /**
   * The first instruction of a macro is both on the calling line and in the body. This is how many
   * of its macro calls the stop is inside; by default, all.
   */
  readonly macroDepth?: number;
}

/**
 * Something that the game is doing. It yields `frame` for each frame played, to be paced and shown,
 * and otherwise how far along it is, from 0 to 1, so that requests can be answered in between.
 */
export type Activity = Generator<'frame' | number, Stop, void>;

export function stopAtHits(hits: readonly Hit[]): Stop {
  const depths = hits.flatMap(({ site: { trigger } }) =>
    trigger.kind === 'place' ? (trigger.macroDepth ?? []) : [],
  );
  return {
    reason: 'breakpoint',
    hits,
    description: hits.find(({ description }) => description)?.description,
    macroDepth: depths.length > 0 ? Math.max(...depths) : undefined,
  };
}
