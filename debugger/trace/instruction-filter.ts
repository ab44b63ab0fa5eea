import type { Place } from '../../hardware/memory';
import { RomTable } from './rom-table';

/** A sort is as `Probes.instruction` gives it. These two match no other. */
export enum NoSort {
  /** Of an instruction that has not run yet, or that somebody must hear of every time. */
  Known = 0,
  Spared = -1,
}

/**
 * Tells the instructions that nobody needs to hear of, which are nearly all: those in ROM that have
 * run before, and follow one of the same sort with nothing of note between.
 */
export class InstructionFilter extends RomTable {
  private sparedSort: number = NoSort.Spared;
  /** The same, but for any push or pull since. */
  private lastSort: number = NoSort.Spared;

  spares(place: Place): boolean {
    return this.get(place) === this.sparedSort;
  }

  /** For when the call stack has taken in a push or pull, and found that it was no more than that. */
  sparesAfterStackUse(place: Place): boolean {
    this.sparedSort = this.lastSort;
    return this.spares(place);
  }

  /** Everybody has heard of an instruction. */
  learn(place: Place, sort: number): void {
    this.set(place, sort);
    this.sparedSort = this.lastSort = sort === (NoSort.Known as number) ? NoSort.Spared : sort;
  }

  noteStackUse(): void {
    this.sparedSort = NoSort.Spared;
  }

  hearNext(): void {
    this.sparedSort = this.lastSort = NoSort.Spared;
  }

  forget(): void {
    this.setAll(NoSort.Known);
  }
}
