import { KIB } from '../memory-map';
import { LatchMapper } from './latch-mapper';

const ROM_BITS = 0x03;

/** Mapper 11: the latch's low bits pick 32 KiB of ROM, and its high half 8 KiB of CHR. */
export class ColorDreams extends LatchMapper {
  readonly name = 'Color Dreams';
  override readonly romBankSize = 32 * KIB;
  override readonly chrBankSize = 8 * KIB;
  override readonly hasBusConflicts = true;

  protected updateBanks(): void {
    this.mapWhole(this.latch & ROM_BITS, this.latch >> 4);
  }

  protected override selectRomBank(bank: number): void {
    this.setLatchBits(ROM_BITS, bank);
  }
}
