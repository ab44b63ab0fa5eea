import { hex } from '../../../hardware/numbers';
import type { Observer } from '../../observer';
import type { Stateful, StateStream } from '../../state';
import { LONG_AGO, rebased } from '../timing';
import { Culprit } from './culprit';

/** A second reading this soon is taken to be a check of the first. */
const RECHECK_CYCLES = 2000;

/**
 * A sample fetch that halts a read of a pad makes the pad drop a button. Careful games read until
 * two readings agree, so this speaks only of a spoilt reading that had no other beside it.
 */
export class ControllerConflict implements Stateful {
  /** The read that the fetch last halted. */
  readonly culprit = new Culprit();
  private isStrobed = false;
  private readings = 0;
  private lastRead = LONG_AGO;
  private isSpoilt = false;
  private isGuilty = false;

  constructor(private readonly port: number) {}

  noteStrobe(): void {
    this.isStrobed = true;
  }

  noteRead(cycle: number): void {
    this.judge(cycle);
    this.readings = Math.min(2, this.readings + Number(this.isStrobed));
    this.isStrobed = false;
    this.lastRead = cycle;
  }

  noteConflict(): void {
    this.isSpoilt = true;
  }

  endFrame(cycle: number, observer: Observer | undefined): void {
    this.judge(cycle);
    if (this.isGuilty) {
      this.isGuilty = false;
      const detail = `A DMC sample fetch made this read of ${hex(this.port)} skip a button, and the pad was not read again to check.`;
      observer?.hazard('dmc-controller-conflict', detail, this.culprit.location);
    }
  }

  rebase(cycles: number): void {
    this.lastRead = rebased(this.lastRead, cycles);
  }

  transferState(state: StateStream): void {
    state.part('culprit', this.culprit);
    this.isStrobed = state.boolean('isStrobed', this.isStrobed);
    this.readings = state.integer('readings', this.readings);
    this.lastRead = state.integer('lastRead', this.lastRead);
    this.isSpoilt = state.boolean('isSpoilt', this.isSpoilt);
    this.isGuilty = state.boolean('isGuilty', this.isGuilty);
  }

  private judge(cycle: number): void {
    if (cycle - this.lastRead > RECHECK_CYCLES) {
      this.isGuilty ||= this.isSpoilt && this.readings === 1;
      this.isSpoilt = false;
      this.readings = 0;
    }
  }
}
