import type { LiveGame } from '../../../debugger/live-game';
import type { Space } from '../../../hardware/memory';
import { readBytes } from '../tracing';

/** While the game is stopped, this much is compared, so that scrolling finds changes out of view. */
const BLOCK_SIZE = 0x10000;
const MARKED_FRAMES = 60;

export interface Window {
  readonly space: Space;
  readonly size: number;
  readonly start: number;
  readonly length: number;
}

/** Notices which bytes changed lately, by comparing each look with those before it. */
export class ChangeTracker {
  private space: Space | undefined;
  /** Each byte when it was last looked at, or -1. */
  private values = new Int16Array(0);
  private changedAt = new Float32Array(0);
  /** Counts frames of play. A stop at a new moment puts it beyond every mark. */
  private clock = 0;
  private firstAddress = 0;
  private lastFrame = 0;
  private lastStop: number | undefined;

  /** Returns 1 for each byte of the window that is to be marked. */
  look({ machine, running }: LiveGame, window: Window): Uint8Array {
    this.cover(window);
    const stop = running ? undefined : machine.cycle;
    if (running) {
      this.clock += Math.abs(machine.frame - this.lastFrame);
    } else if (this.lastStop !== undefined && stop !== this.lastStop) {
      this.clock += MARKED_FRAMES;
    }
    const wasRunning = this.lastStop === undefined;
    this.lastFrame = machine.frame;
    this.lastStop = stop;

    const from = window.start - this.firstAddress;
    const to = from + window.length;
    if (running || wasRunning) {
      // What is out of view is not followed during play, so nothing is known of it.
      this.values.fill(-1, 0, from).fill(-1, to);
    }
    const [first, end] = running ? [from, to] : [0, this.values.length];
    this.compare(first, readBytes(machine, window.space, this.firstAddress + first, end - first));
    return new Uint8Array(window.length).map((_, index) =>
      Number(this.clock - this.changedAt[from + index] < MARKED_FRAMES),
    );
  }

  private compare(first: number, bytes: Uint8Array): void {
    for (let index = 0; index < bytes.length; index++) {
      const previous = this.values[first + index];
      if (previous >= 0 && previous !== bytes[index]) {
        this.changedAt[first + index] = this.clock;
      }
      this.values[first + index] = bytes[index];
    }
  }

  /** Starts afresh, around the window, if it has left what is being followed. */
  private cover({ space, size, start, length }: Window): void {
    const end = this.firstAddress + this.values.length;
    if (space === this.space && start >= this.firstAddress && start + length <= end) {
      return;
    }
    const count = Math.min(size, Math.max(BLOCK_SIZE, length));
    this.space = space;
    this.firstAddress = Math.max(0, Math.min(start - ((count - length) >> 1), size - count));
    this.values = new Int16Array(count).fill(-1);
    this.changedAt = new Float32Array(count).fill(-Infinity);
  }
}
