import type { Machine, SpaceDescription } from '../../emulator/machine';
import { memories, type Place, PlaceOffset } from '../../hardware/memory';

/** The slot that all the places with none of their own share. */
export const SPARE_SLOT = 0;

/** Numbers the bytes of some of a machine's memories, so that one array can hold a fact for each. */
export class Slots {
  readonly count: number = SPARE_SLOT + 1;
  /** By memory, counted from 1 so that NOWHERE has an entry. */
  private readonly starts = new Int32Array(memories.length + 1);
  private readonly offsetMasks = new Int32Array(memories.length + 1);

  constructor(machine: Machine, isWanted: (space: SpaceDescription) => boolean) {
    for (const [index, memory] of memories.entries()) {
      const space = machine.description.spaces.find(({ name }) => name === memory);
      if (space?.physical && isWanted(space)) {
        this.starts[index + 1] = this.count;
        this.offsetMasks[index + 1] = PlaceOffset.Mask;
        this.count += space.size;
      }
    }
  }

  of(place: Place): number {
    const memory = (place >> PlaceOffset.Bits) + 1;
    return this.starts[memory] + (place & this.offsetMasks[memory]);
  }
}
