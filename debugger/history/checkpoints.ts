import type { SavedWriters } from '../trace/last-writers';
import { applyDelta, type Delta, deltaBetween, sizeOfDelta } from './delta';

/** A moment that can be restored without running anything. */
export interface Checkpoint {
  readonly time: number;
  readonly frame: number;
  /** How many recorded inputs had been applied. */
  readonly inputCount: number;
  readonly writers: SavedWriters;
  /** A whole snapshot: its own, or with `delta` an earlier checkpoint's. */
  readonly base: Uint8Array;
  readonly delta?: Delta;
}

export type Moment = Pick<Checkpoint, 'time' | 'frame' | 'inputCount' | 'writers'>;

export interface HistoryLimits {
  readonly frames: number;
  readonly bytes: number;
}

/** Checkpoints that share one whole snapshot. They are forgotten together. */
const GROUP_LENGTH = 30;

export function snapshotOf({ base, delta }: Checkpoint): Uint8Array {
  return delta ? applyDelta(base, delta) : base;
}

/** The checkpoints of a stretch of play, in order of time. */
export class Checkpoints {
  /** The memory that they take. */
  bytes = 0;
  private list: Checkpoint[] = [];

  constructor(private readonly limits: HistoryLimits) {}

  get first(): Checkpoint {
    return this.list[0];
  }

  get last(): Checkpoint {
    return this.list[this.list.length - 1];
  }

  /** The snapshot is copied. */
  add(moment: Moment, snapshot: Uint8Array): Checkpoint {
    const base = this.list.at(-1)?.base;
    const isGroupFull = this.list.at(-GROUP_LENGTH)?.base === base;
    const checkpoint =
      base?.length === snapshot.length && !isGroupFull
        ? { ...moment, base, delta: deltaBetween(base, snapshot) }
        : { ...moment, base: snapshot.slice() };
    this.list.push(checkpoint);
    this.bytes += sizeOf(checkpoint);
    this.forgetOldest();
    return checkpoint;
  }

  /** The latest whose time, or frame, is no more than `value`. */
  latestUpTo(key: 'time' | 'frame', value: number): Checkpoint | undefined {
    let low = 0;
    let high = this.list.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.list[middle][key] <= value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return this.list[low - 1];
  }

  dropAfter(time: number): void {
    this.keep((checkpoint) => checkpoint.time <= time);
  }

  private forgetOldest(): void {
    const oldestNeeded = this.latestUpTo('frame', this.last.frame - this.limits.frames);
    if (oldestNeeded && oldestNeeded.base !== this.first.base) {
      this.keep(({ base, time }) => base === oldestNeeded.base || time > oldestNeeded.time);
    }
    while (this.bytes > this.limits.bytes && this.first.base !== this.last.base) {
      this.thinOut();
    }
  }

  /**
   * Short of memory, it is better that old moments be slow to reach than out of reach. So the
   * oldest of the fullest groups loses every other checkpoint.
   */
  private thinOut(): void {
    const groups = new Map<Uint8Array, Checkpoint[]>();
    for (const checkpoint of this.list.filter(({ base }) => base !== this.last.base)) {
      groups.set(checkpoint.base, [...(groups.get(checkpoint.base) ?? []), checkpoint]);
    }
    const fullest = [...groups.values()].reduce((best, group) =>
      group.length > best.length ? group : best,
    );
    const dropped = new Set(
      fullest.length > 1 ? fullest.filter((_, index) => index % 2 === 1) : fullest,
    );
    this.keep((checkpoint) => !dropped.has(checkpoint));
  }

  private keep(test: (checkpoint: Checkpoint) => boolean): void {
    this.list = this.list.filter(test);
    this.bytes = this.list.reduce((sum, checkpoint) => sum + sizeOf(checkpoint), 0);
  }
}

function sizeOf({ base, delta, writers }: Checkpoint): number {
  return delta ? sizeOfDelta(delta) + writers.newBytes : base.length + writers.allBytes;
}
