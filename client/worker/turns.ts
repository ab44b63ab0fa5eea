const SHORTEST_REST_MILLISECONDS = 100;
const LONGEST_REST_MILLISECONDS = 1000;
/** How often the frame rate is judged. */
const PERIOD_MILLISECONDS = 400;
/** The share of the console's frames that must get through, for the viewers to be given more. */
const ENOUGH_FRAMES = 0.94;
const BACKING_OFF = 2;
const RECOVERING = 0.85;

/**
 * Shares out what the screen leaves of the computer among the other viewers. While the game plays,
 * one of them at most is redrawn in a frame, and all rest for longer whenever frames are being lost.
 */
export class Turns {
  private rest = SHORTEST_REST_MILLISECONDS;
  private isTaken = false;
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
    this.isTaken = false;
    const now = this.now();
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

  /** Takes this frame's turn, if it is free and the viewer has rested since it was last looked at. */
  take(lookedAt: number, leastRest = 0): boolean {
    if (this.isTaken || this.now() - lookedAt < Math.max(this.rest, leastRest)) {
      return false;
    }
    this.isTaken = true;
    return true;
  }

  private beginPeriod(now: number): void {
    this.periodStart = now;
    this.framesInPeriod = 0;
  }
}
