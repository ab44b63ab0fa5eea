import { counted } from '../../hardware/numbers';
import { HeaderRegion, readHeader, withoutCopierHeader } from '../../hardware/sms/header';
import { LARGEST_ROM, RomError } from '../machine';
import { codemastersMapper, hasCodemastersHeader } from './mappers/codemasters';
import { Bank, type Mapper } from './mappers/mapper';
import { segaMapper } from './mappers/sega';
import { Unsupported } from './unsupported';

export interface Cartridge {
  /** Without a copier's header. */
  readonly rom: Uint8Array;
  readonly mapper: Mapper;
  /** A mask of what the file asks for in vain. */
  readonly unsupported: number;
}

/** A bank's number has eight bits. */
const REACH_OF_MAPPERS = 256 * Bank.Size;

/** Throws a RomError for a file that cannot be a cartridge. */
export function readCartridge(file: Uint8Array): Cartridge {
  if (file.length === 0) {
    throw new RomError('the ROM is empty');
  }
  const rom = withoutCopierHeader(file);
  if (rom.length > LARGEST_ROM) {
    throw new RomError(
      `the ROM has ${counted(rom.length, 'byte')}, which is more than the limit of 16 MiB of ROM`,
    );
  }
  const region = readHeader(rom)?.region ?? HeaderRegion.MasterSystemExport;
  const isForGameGear =
    region >= HeaderRegion.GameGearJapan && region <= HeaderRegion.GameGearInternational;
  return {
    rom,
    mapper: hasCodemastersHeader(rom) ? codemastersMapper : segaMapper,
    unsupported:
      (isForGameGear ? Unsupported.GameGear : 0) |
      (rom.length > REACH_OF_MAPPERS ? Unsupported.LargeRom : 0),
  };
}
