const SHORTEST_GAP_MILLISECONDS = 10;
const LONGEST_GAP_MILLISECONDS = 250;
/** How often the frame rate is judged. */
const PERIOD_MILLISECONDS = 400;
/** The share of the console's frames that must be shown, for the viewers to be given more. */
const ENOUGH_FRAMES = 0.9;
const BACKING_OFF = 2;
const RECOVERING = 0.85;

/**
 * Gives the other viewers what the screen leaves of the computer. The pages may all share one
 * thread, so they take turns to be redrawn, and none keeps the screen waiting for long. The gap
 * between turns grows whenever frames are being lost.
 */
export class Pace {
  /** In the order of their coming. */
  private readonly waiting = new Set<object>();
  private gap = SHORTEST_GAP_MILLISECONDS;
  private lastTurnAt = -Infinity;
  private frameAt = 0;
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
    this.frameAt = now;
    if (this.periodStart === undefined) {
      this.beginPeriod(now);
      return;
    }
    this.framesInPeriod++;
    const elapsed = now - this.periodStart;
    if (elapsed >= PERIOD_MILLISECONDS) {
      const share = this.framesInPeriod / ((elapsed / 1000) * this.framesPerSecond);
      const gap = this.gap * (share < ENOUGH_FRAMES ? BACKING_OFF : RECOVERING);
      this.gap = Math.max(SHORTEST_GAP_MILLISECONDS, Math.min(LONGEST_GAP_MILLISECONDS, gap));
      this.beginPeriod(now);
    }
  }

  /** The screen had no room for these frames, or no time to draw them. */
  loseFrames(count: number): void {
    this.framesInPeriod -= count;
  }

  /** Puts a viewer in the queue, and says whether its turn has come. */
  askForTurn(viewer: object): boolean {
    const [first] = this.waiting.add(viewer);
    return first === viewer && this.frameAt - this.lastTurnAt >= this.gap;
  }

  leaveQueue(viewer: object): void {
    this.waiting.delete(viewer);
  }

  /** A viewer that found nothing to redraw leaves its turn to the next. */
  spendTurn(): void {
    this.lastTurnAt = this.frameAt;
  }

  private beginPeriod(now: number): void {
    this.periodStart = now;
    this.framesInPeriod = 0;
  }
}
