import { lstatSync, writeFileSync } from 'node:fs';
import { describeDiskError, writeByRename } from './disk';

/**
 * Writes a file that the user named on the command line. A plain one is replaced whole or not at all.
 * A link, a pipe or a device such as /dev/null is written through, since a rename would destroy it.
 */
export function writeNamedFile(path: string, content: Uint8Array | string): void {
  (isSpecial(path) ? writeInPlace : writeByRename)(path, content);
}

export function writeInPlace(path: string, content: Uint8Array | string): void {
  try {
    writeFileSync(path, content);
  } catch (error) {
    throw new Error(`cannot write ${path}: ${describeDiskError(error)}`, { cause: error });
  }
}

function isSpecial(path: string): boolean {
  try {
    return !lstatSync(path).isFile();
  } catch {
    return false;
  }
}
