import type { GameChange } from '../../debugger/live-game';
import type { Protocol } from '../messages/viewers';

/** The worker's half of a viewer. It exists only while the viewer is visible. */
export interface Feed<Viewer extends Protocol> {
  /** Called only when the page has room for a view. The view must not share a live buffer. */
  look(query: Viewer['query']): Viewer['view'];
  readonly calls?: Viewer['calls'];
  /** Otherwise it follows the `Pace`: about ten views a second, and fewer on a busy computer. */
  readonly everyFrame?: boolean;
  /** The least time between those views, if it is to be longer than a tenth of a second. */
  readonly restMilliseconds?: number;
  /** Fields that are sent even when they equal the last view's. */
  readonly streams?: readonly string[];
  /** Hears of every change, including the frames that are not looked at. */
  follow?(change: GameChange): void;
  close?(): void;
}
