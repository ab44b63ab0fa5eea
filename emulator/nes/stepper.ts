import { IdleLoop } from '../6502/idle-loop';
import type { Machine } from '../machine';
import type { Observer } from '../observer';
import { NEVER } from './timing';
import type { Wiring } from './wiring';

/** The cycles between looks for an idle loop, which grow while the program is busy. */
const SHORTEST_WAIT = 16;
const LONGEST_WAIT = 512;

/** Takes the CPU through its steps, until the clock reaches the wiring's `pauseAt`. */
export class Stepper {
  areInterruptsHeld = false;
  /** Set when the observer, or someone on its behalf, wants the run to end. */
  isStopRequested = false;
  private readonly loop: IdleLoop;

  constructor(private readonly wiring: Wiring) {
    this.loop = new IdleLoop(wiring.cpu);
  }

  get nextStep(): Machine['nextStep'] {
    const { cpu } = this.wiring;
    if (cpu.jammed) {
      return 'jammed';
    }
    return cpu.interruptDue && !this.areInterruptsHeld ? 'interrupt' : 'instruction';
  }

  run(observer: Observer | undefined): void {
    const { wiring } = this;
    const { cpu } = wiring;
    const maySkip = wiring.fastPaths && (observer === undefined || observer.repeat !== undefined);
    let wait = maySkip ? SHORTEST_WAIT : NEVER;
    for (;;) {
      if (observer) {
        this.runObserved(cpu.clock + wait, observer);
      } else {
        this.runFreely(cpu.clock + wait);
      }
      if (cpu.clock >= wiring.pauseAt) {
        return;
      }
      wait = this.skipIdleLoop(observer) ? SHORTEST_WAIT : Math.min(2 * wait, LONGEST_WAIT);
    }
  }

  private runFreely(end: number): void {
    const { wiring } = this;
    const { cpu } = wiring;
    while (cpu.clock < end && cpu.clock < wiring.pauseAt) {
      if (!(cpu.interruptDue || cpu.jammed) || !this.takeOtherStep()) {
        cpu.execute();
      }
    }
  }

  private runObserved(end: number, observer: Observer): void {
    const { wiring } = this;
    const { cpu, memory } = wiring;
    while (cpu.clock < end && cpu.clock < wiring.pauseAt) {
      if ((cpu.interruptDue || cpu.jammed) && this.takeOtherStep()) {
        continue;
      }
      if (observer.instruction(cpu.pc, memory.placeAt(cpu.pc))) {
        this.isStopRequested = true;
        wiring.pauseAt = 0;
      } else {
        cpu.execute();
      }
    }
  }

  /** Takes the next step if it is not an instruction. */
  private takeOtherStep(): boolean {
    const { cpu } = this.wiring;
    if (cpu.jammed) {
      cpu.stayJammed();
    } else if (this.areInterruptsHeld) {
      return false;
    } else {
      cpu.takeInterrupt();
    }
    return true;
  }

  /** Runs one round, if the program is in a loop, and skips the rest if that round was idle. */
  private skipIdleLoop(observer: Observer | undefined): boolean {
    const { wiring, loop } = this;
    const { cpu } = wiring;
    wiring.pollHoldsUntil = NEVER;
    loop.begin();
    let verdict: ReturnType<IdleLoop['judge']>;
    do {
      if (observer) {
        this.runObserved(cpu.clock + 1, observer);
      } else {
        this.runFreely(cpu.clock + 1);
      }
      verdict = cpu.clock < wiring.pauseAt ? loop.judge() : 'busy';
    } while (verdict === 'open');
    if (verdict === 'busy') {
      return false;
    }
    const rounds = loop.roundsBefore(Math.min(wiring.pauseAt, wiring.pollHoldsUntil));
    if (rounds === 0 || observer?.repeat?.(rounds, loop.period) === false) {
      return false;
    }
    cpu.clock += rounds * loop.period;
    return true;
  }
}
