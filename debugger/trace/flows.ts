import type { Machine } from '../../emulator/machine';
import type { Flow } from '../../hardware/instruction-set';
import { instructionAt } from '../bytes';

/** Says where an instruction sends control, far faster than decoding it. */
export class Flows {
  /** By an instruction's first two bytes, which are enough to tell on both processors. */
  private readonly known = new Map<number, Flow>();

  constructor(private readonly machine: Machine) {}

  at(address: number): Flow {
    const { machine } = this;
    const key = (machine.peek('cpu', address) << 8) | machine.peek('cpu', (address + 1) & 0xffff);
    let flow = this.known.get(key);
    if (flow === undefined) {
      flow = instructionAt(machine, address).flow;
      this.known.set(key, flow);
    }
    return flow;
  }
}
