import { NOWHERE, type Place } from '../../../hardware/memory';
import type { Stateful, StateStream } from '../../state';

/** An instruction, kept until it is known whether it did harm. */
export class Culprit implements Stateful {
  private address = 0;
  private place: Place = NOWHERE;

  get location(): { address: number; place: Place } {
    return { address: this.address, place: this.place };
  }

  blame(address: number, place: Place): void {
    this.address = address;
    this.place = place;
  }

  transferState(state: StateStream): void {
    this.address = state.integer('address', this.address);
    this.place = state.integer('place', this.place);
  }
}
