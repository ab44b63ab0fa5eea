import { KIB, mirrorings } from '../memory-map';
import { LatchMapper, WITH_BUS_CONFLICTS } from './latch-mapper';

const ROM_BITS = 0x0f;
const SCREEN_BIT = 0x10;

/** Mapper 7: the latch picks 32 KiB of ROM and the one name table that shows. */
export class Axrom extends LatchMapper {
  readonly name = 'AxROM';
  override readonly romBankSize = 32 * KIB;
  /** Only AMROM and some AOROM have them, and games for the other boards rely on having none. */
  override readonly hasBusConflicts = this.header.submapper === WITH_BUS_CONFLICTS;

  protected updateBanks(): void {
    const mirroring = this.latch & SCREEN_BIT ? mirrorings.second : mirrorings.first;
    this.mapWhole(this.latch & ROM_BITS, 0, mirroring);
  }

  protected override selectRomBank(bank: number): void {
    this.setLatchBits(ROM_BITS, bank);
  }
}
