import { counted } from '../../hardware/numbers';
import { findHeader, HeaderRegion, readHeader } from '../../hardware/sms/header';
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

const COPIER_HEADER_SIZE = 512;

/** A bank's number has eight bits. */
const LARGEST_ROM = 256 * Bank.Size;

/** Files that are often taken for a ROM, by their first bytes. */
const otherFormats: readonly (readonly [signature: string, what: string])[] = [
  ['PK\x03\x04', 'a ZIP archive. Unpack it first'],
  ['\x1f\x8b\x08', 'a gzip archive. Unpack it first'],
  ['7z\xbc\xaf\x27\x1c', 'a 7-Zip archive. Unpack it first'],
  ['Rar!\x1a\x07', 'a RAR archive. Unpack it first'],
  ['\x89PNG', 'a PNG image'],
  ['\x7fELF', 'a program for a computer'],
  ['NES\x1a', 'a ROM for the NES'],
];

/** Throws a RomError for a file that cannot be a cartridge. */
export function readCartridge(file: Uint8Array): Cartridge {
  if (file.length === 0) {
    throw new RomError('The ROM is empty.');
  }
  const rom = hasCopierHeader(file) ? file.subarray(COPIER_HEADER_SIZE) : file;
  const header = readHeader(rom);
  const other = header === undefined ? otherFormatOf(file) : undefined;
  if (other !== undefined) {
    throw new RomError(`This is not a Master System ROM: it is ${other}.`);
  }
  if (rom.length > LARGEST_ROM) {
    throw new RomError(
      `The ROM has ${counted(rom.length, 'byte')}, but a Master System mapper reaches only 4 MiB.`,
    );
  }
  const region = header?.region ?? HeaderRegion.MasterSystemExport;
  return {
    rom,
    mapper: hasCodemastersHeader(rom) ? codemastersMapper : segaMapper,
    forGameGear:
      region >= HeaderRegion.GameGearJapan && region <= HeaderRegion.GameGearInternational,
  };
}

/** A ROM may have any length, so where Sega's header lies counts for more than the length does. */
function hasCopierHeader(file: Uint8Array): boolean {
  if (file.length <= COPIER_HEADER_SIZE || findHeader(file) !== undefined) {
    return false;
  }
  return (
    findHeader(file.subarray(COPIER_HEADER_SIZE)) !== undefined ||
    file.length % (Bank.Size / 2) === COPIER_HEADER_SIZE
  );
}

function otherFormatOf(file: Uint8Array): string | undefined {
  const start = String.fromCharCode(...file.subarray(0, 8));
  const format = otherFormats.find(([signature]) => start.startsWith(signature));
  return format?.[1] ?? (isText(file) ? 'text' : undefined);
}

/** A few bytes of code can happen to be letters, but not a whole line of them. */
function isText(file: Uint8Array): boolean {
  const isPrintable = (byte: number): boolean =>
    (byte >= 0x20 && byte < 0x7f) || byte === 0x09 || byte === 0x0a || byte === 0x0d;
  return file.includes(0x20) && file.some((byte) => byte !== file[0]) && file.every(isPrintable);
}
