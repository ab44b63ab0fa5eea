import type { NesHeader } from '../../../hardware/nes/header';
import type { MemoryMap } from '../memory-map';
import { Mapper } from './mapper';

/** Mapper 0: nothing switches. A 16 KiB ROM shows twice. */
export class Nrom extends Mapper {
  readonly name = 'NROM';

  constructor(memory: MemoryMap, header: NesHeader) {
    super(memory, header, []);
  }

  write(): void {}

  protected updateBanks(): void {
    this.mapWhole(0, 0);
  }
}
