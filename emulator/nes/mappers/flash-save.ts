/**
 * The `.sav` of a cartridge that saves in its own ROM: an image of the whole chip, and after it a
 * note of the sectors that the game wrote. Only those are loaded, so that a save never brings back
 * the code of an older build.
 */
import { concatBytes } from '@noble/hashes/utils';
import { counted } from '../../../hardware/numbers';
import { RomError } from '../../machine';

export const SECTOR_SIZE = 0x1000;

/** Starts the note. A byte for each sector follows: 1 if the game wrote it. */
const MARK = new TextEncoder().encode('VBLANK FLASH 1\n\0');

/** Every ROM's length is a multiple of this. */
const IMAGE_UNIT = SECTOR_SIZE / 2;

export function writeFlashSave(rom: Uint8Array, written: Uint8Array): Uint8Array {
  return concatBytes(rom, MARK, written);
}

/**
 * The bytes to put in `rom`, by sector. An image with no note, as from another emulator, is taken
 * to be of this very build, so the game wrote whatever differs. Throws a RomError for a file that
 * is no image of this chip.
 */
export function readFlashSave(file: Uint8Array, rom: Uint8Array): Map<number, Uint8Array> {
  const noteStart = findNote(file);
  if (noteStart === undefined && file.length !== 0 && file.length !== rom.length) {
    throw new RomError(
      `the save has ${counted(file.length, 'byte')}, but this cartridge saves in its flash, ` +
        `which has ${counted(rom.length, 'byte')}; move the save away to start afresh`,
    );
  }
  const image = file.subarray(0, Math.min(noteStart ?? file.length, rom.length));
  const wasWritten = (sector: number): boolean =>
    noteStart === undefined
      ? !startsWith(sectorOf(image, sector), sectorOf(rom, sector))
      : file[noteStart + MARK.length + sector] === 1;
  const sectors = new Map<number, Uint8Array>();
  for (let sector = 0; sector * SECTOR_SIZE < image.length; sector++) {
    if (wasWritten(sector)) {
      sectors.set(sector, sectorOf(image, sector));
    }
  }
  return sectors;
}

export function sectorOf(bytes: Uint8Array, sector: number): Uint8Array {
  return bytes.subarray(sector * SECTOR_SIZE, (sector + 1) * SECTOR_SIZE);
}

/** It follows the image, whose build may have had another size than this one. */
function findNote(file: Uint8Array): number | undefined {
  for (let start = IMAGE_UNIT; start < file.length; start += IMAGE_UNIT) {
    if (startsWith(file.subarray(start), MARK)) {
      return start;
    }
  }
  return undefined;
}

function startsWith(bytes: Uint8Array, start: Uint8Array): boolean {
  return start.every((byte, index) => bytes[index] === byte);
}
