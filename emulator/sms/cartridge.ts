import { counted } from '../../hardware/numbers';
import { HeaderRegion, readHeader, withoutCopierHeader } from '../../hardware/sms/header';
import { RomError } from '../machine';
import { codemastersMapper, hasCodemastersHeader } from './mappers/codemasters';
import { Bank, type Mapper } from './mappers/mapper';
import { segaMapper } from './mappers/sega';

export interface Cartridge {
  /** Without a copier's header. */
  readonly rom: Uint8Array;
  readonly mapper: Mapper;
  readonly forGameGear: boolean;
}

/** A bank's number has eight bits. */
const LARGEST_ROM = 256 * Bank.Size;

/** Throws a RomError for a file that cannot be a cartridge. */
export function readCartridge(file: Uint8Array): Cartridge {
  if (file.length === 0) {
    throw new RomError('the ROM is empty');
  }
  const rom = withoutCopierHeader(file);
  if (rom.length > LARGEST_ROM) {
    throw new RomError(
      `the ROM has ${counted(rom.length, 'byte')}, but a Master System mapper reaches only 4 MiB`,
    );
  }
  const region = readHeader(rom)?.region ?? HeaderRegion.MasterSystemExport;
  return {
    rom,
    mapper: hasCodemastersHeader(rom) ? codemastersMapper : segaMapper,
    forGameGear:
      region >= HeaderRegion.GameGearJapan && region <= HeaderRegion.GameGearInternational,
  };
}
