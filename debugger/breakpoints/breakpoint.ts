import type { Span } from '../../assembler/source-map';
import type { Place } from '../../hardware/memory';
import type { Bytes } from '../bytes';
import type { Evaluator, ExpressionCompiler } from '../expression/compiler';
import type { HitCounter } from './hit-counter';

export type DataAccess = 'read' | 'write' | 'access' | 'change';

/** What the user asked to stop at, in terms that outlast a rebuild. */
export type Target =
  | { readonly kind: 'line'; readonly path: string; readonly line: number }
  | { readonly kind: 'label'; readonly name: string }
  /** With no place, whichever bank is at the address will do. */
  | { readonly kind: 'instruction'; readonly address: number; readonly place?: Place }
  | { readonly kind: 'data'; readonly subject: string; readonly access: DataAccess }
  | { readonly kind: 'event'; readonly events: readonly string[] }
  | { readonly kind: 'scanline'; readonly line: string }
  /** A request that is already known to be no good. */
  | { readonly kind: 'refused'; readonly reason: string };

export interface BreakpointRequest {
  readonly target: Target;
  readonly condition?: string;
  readonly hitCondition?: string;
  /** Makes it a logpoint, which prints and does not stop. */
  readonly logMessage?: string;
}

/** One of the things that a breakpoint bound to. */
export type Trigger =
  | {
      readonly kind: 'place';
      readonly place: Place;
      readonly span?: Span;
      /** How many macro calls to show the stop as being inside. */
      readonly macroDepth?: number;
    }
  | { readonly kind: 'address'; readonly address: number }
  | { readonly kind: 'data'; readonly bytes: Bytes; readonly access: DataAccess }
  | { readonly kind: 'event'; readonly event: string }
  | { readonly kind: 'scanline'; readonly line: number };

/** A trigger, with the breakpoint's expressions as they read from there. */
export interface Site<Kind extends Trigger['kind'] = Trigger['kind']> {
  readonly breakpoint: Breakpoint;
  readonly trigger: Trigger & { readonly kind: Kind };
  readonly condition: Evaluator | undefined;
  readonly compiler: ExpressionCompiler;
}

export interface Breakpoint {
  readonly id: number;
  readonly request: BreakpointRequest;
  sites: readonly Site[];
  /** Why it is not bound, if it is not. */
  problem: string | undefined;
  /** The line that it bound to. */
  line: number | undefined;
  counter: HitCounter | undefined;
}

/** A breakpoint met, with its condition true. */
export interface Hit {
  readonly site: Site;
  /** What happened, where the stopped line does not say: who wrote what, or a condition's error. */
  readonly description: string | undefined;
}
