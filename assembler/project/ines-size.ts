import { nesFileSize, readNesHeader } from '../../hardware/nes/header';
import { counted } from '../../hardware/numbers';
import type { Diagnostic } from '../diagnostic';
import { hasInesHeader } from '../rom-layout';

/** asm6 writes whatever bytes it is given, so whether they make a NES ROM is asked afterwards. */
export function checkInesSize(rom: Uint8Array): Diagnostic[] {
  const warning = (message: string): Diagnostic[] => [
    { severity: 'warning', rule: 'rom-size', message },
  ];
  if (!hasInesHeader(rom)) {
    return warning('the output has no iNES header, so no emulator will run it');
  }
  const declared = nesFileSize(readNesHeader(rom));
  if (declared === rom.length) {
    return [];
  }
  return warning(
    `the iNES header declares a file of ${counted(declared, 'byte')}, but the output has ` +
      `${counted(rom.length, 'byte')}; check the bank counts, and that each bank is padded`,
  );
}
