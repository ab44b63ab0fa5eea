import { checksumOf, readHeader } from '../../hardware/sms/header';

export function hasValidChecksum(rom) {
  const header = readHeader(rom);
  return (
    header?.checkedSize !== undefined && header.checksum === checksumOf(rom, header.checkedSize)
  );
}
