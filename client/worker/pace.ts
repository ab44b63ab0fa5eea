const SHORTEST_REST_MILLISECONDS = 100;
const LONGEST_REST_MILLISECONDS = 1000;
/** How often the frame rate is judged. */
const PERIOD_MILLISECONDS = 400;
/** The share of the console's frames that must get through, for the viewers to be given more. */
const ENOUGH_FRAMES = 0.94;
const BACKING_OFF = 2;
const RECOVERING = 0.85;

/**
 * Gives the other viewers what the screen leaves of the computer: they rest for longer whenever
 * frames are being lost. They are all redrawn in the same frame, because pages that share a process
 * share most of that cost.
 */
export class Pace {
  /** Whether the viewers are to be redrawn in this frame. */
  isDue = false;

  private rest = SHORTEST_REST_MILLISECONDS;
  private lastDueAt = -Infinity;
  private periodStart: number | undefined;
  private framesInPeriod = 0;

  constructor(
    private readonly framesPerSecond: number,
    readonly now: () => number = () => performance.now(),
  ) {}

  /** Play began or ended. The time in between says nothing of the computer. */
  interrupt(): void {
    this.periodStart = undefined;
  }

  beginFrame(): void {
    const now = this.now();
    this.isDue = now - this.lastDueAt >= this.rest;
    if (this.isDue) {
      this.lastDueAt = now;
    }
    if (this.periodStart === undefined) {
      this.beginPeriod(now);
      return;
    }
    this.framesInPeriod++;
    const elapsed = now - this.periodStart;
    if (elapsed >= PERIOD_MILLISECONDS) {
      const share = this.framesInPeriod / ((elapsed / 1000) * this.framesPerSecond);
      const rest = this.rest * (share < ENOUGH_FRAMES ? BACKING_OFF : RECOVERING);
      this.rest = Math.max(SHORTEST_REST_MILLISECONDS, Math.min(LONGEST_REST_MILLISECONDS, rest));
      this.beginPeriod(now);
    }
  }

  /** The screen had no room for this frame. */
  dropFrame(): void {
    this.framesInPeriod--;
  }

  private beginPeriod(now: number): void {
    this.periodStart = now;
    this.framesInPeriod = 0;
  }
}
