import { CLOCK_RANGE, type Stateful, type StateStream } from '../../state';
import { LengthCounter } from './length-counter';

/** What the pulse, triangle and noise channels share: a timer, and a length counter. */
export abstract class Channel implements Stateful {
  /** The CPU cycle on which the timer next runs out. */
  nextStep = 2;
  readonly length = new LengthCounter();

  /** Moves the timer past `end` in one go, and says how many times it ran out. */
  protected skipSteps(end: number, cyclesPerStep: number): number {
    if (this.nextStep > end) {
      return 0;
    }
    const steps = (((end - this.nextStep) / cyclesPerStep) | 0) + 1;
    this.nextStep += steps * cyclesPerStep;
    return steps;
  }

  transferState(state: StateStream): void {
    this.nextStep = state.integer('nextStep', this.nextStep, CLOCK_RANGE);
    state.part('length', this.length);
  }
}
