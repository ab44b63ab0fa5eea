/** Beyond this many, taps are too stale to be worth replaying. */
const MOST_WAITING = 8;

/**
 * One player's pad. On a busy machine a press and its release can arrive together, and the game
 * would never see them; so a change that undoes another waits until a frame has seen the first.
 */
export class ButtonQueue {
  private held = 0;
  /** What was held when the last frame ended. */
  private seen = 0;
  private readonly waiting: number[] = [];

  constructor(private readonly apply: (buttons: number) => void) {}

  hold(buttons: number, running: boolean): void {
    this.waiting.push(buttons);
    if (running && this.waiting.length <= MOST_WAITING) {
      this.release();
    } else {
      this.catchUp();
    }
  }

  frameEnded(): void {
    this.seen = this.held;
    this.release();
  }

  /** Goes straight to what the player holds now. */
  catchUp(): void {
    this.set(this.waiting.at(-1) ?? this.held);
    this.waiting.length = 0;
    this.seen = this.held;
  }

  private release(): void {
    while (this.waiting.length > 0) {
      const next = this.waiting[0];
      const unseen = this.held ^ this.seen;
      if ((next ^ this.held) & unseen) {
        return;
      }
      this.waiting.shift();
      this.set(next);
    }
  }

  private set(buttons: number): void {
    if (buttons !== this.held) {
      this.held = buttons;
      this.apply(buttons);
    }
  }
}
