import type { ConsoleName } from '../hardware/console';
import { memoryOf, NOWHERE, offsetOf, type Place, placeOf } from '../hardware/memory';
import { NONE } from './source-map';

export interface Bank {
  readonly memory: 'rom' | 'chr';
  readonly number: number;
  /** Into `Build.rom`. */
  readonly offset: number;
  readonly size: number;
}

const PROGRAM_BANK_SIZE = 0x4000;
const CHR_BANK_SIZE = 0x2000;
const INES_HEADER_SIZE = 16;
const INES_TRAINER_SIZE = 512;

/** Which of a console's memories each byte of a ROM file ends up in. */
export class RomLayout {
  /** In the units that ROM headers count: 16 KiB of program, 8 KiB of CHR. */
  readonly banks: readonly Bank[];
  private readonly programStart: number = 0;
  private readonly chrStart: number;
  private readonly end: number;

  constructor(console: ConsoleName, rom: Uint8Array) {
    this.end = rom.length;
    this.chrStart = rom.length;
    if (console === 'nes' && hasInesHeader(rom)) {
      const { programStart, programSize } = inesSizes(rom);
      this.programStart = programStart;
      this.chrStart = Math.min(rom.length, programStart + programSize);
    }
    this.banks = [
      ...cutIntoBanks('rom', this.programStart, this.chrStart, PROGRAM_BANK_SIZE),
      ...cutIntoBanks('chr', this.chrStart, this.end, CHR_BANK_SIZE),
    ];
  }

  /** NOWHERE for a file's header. */
  placeAt(offset: number): Place {
    if (offset < this.programStart || offset >= this.end) {
      return NOWHERE;
    }
    return offset < this.chrStart
      ? placeOf('rom', offset - this.programStart)
      : placeOf('chr', offset - this.chrStart);
  }

  /** The offset in the file, or NONE for a place that the file does not fill. */
  fileOffsetOf(place: Place): number {
    const start = memoryOf(place) === 'chr' ? this.chrStart : this.programStart;
    const offset = start + offsetOf(place);
    return place !== NOWHERE && this.placeAt(offset) === place ? offset : NONE;
  }

  bankAt(offset: number): Bank | undefined {
    return this.banks.find((bank) => offset >= bank.offset && offset < bank.offset + bank.size);
  }
}

export function hasInesHeader(rom: Uint8Array): boolean {
  return rom.length >= INES_HEADER_SIZE && String.fromCharCode(...rom.subarray(0, 4)) === 'NES\x1a';
}

export function inesSizes(rom: Uint8Array): {
  programStart: number;
  programSize: number;
  chrSize: number;
} {
  const isNes2 = (rom[7] & 0x0c) === 0x08;
  const highBits = isNes2 ? rom[9] : 0;
  return {
    programStart: INES_HEADER_SIZE + (rom[6] & 4 ? INES_TRAINER_SIZE : 0),
    programSize: (rom[4] | ((highBits & 0x0f) << 8)) * PROGRAM_BANK_SIZE,
    chrSize: (rom[5] | ((highBits & 0xf0) << 4)) * CHR_BANK_SIZE,
  };
}

function cutIntoBanks(memory: Bank['memory'], start: number, end: number, size: number): Bank[] {
  const banks: Bank[] = [];
  for (let offset = start; offset < end; offset += size) {
    banks.push({ memory, number: banks.length, offset, size: Math.min(size, end - offset) });
  }
  return banks;
}
