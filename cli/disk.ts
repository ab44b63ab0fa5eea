/** The real disk, for the parts that may not touch it themselves. */
import * as fs from 'node:fs';
import { basename, dirname, join, normalize } from 'pathe';
import { type FileSystem, type FolderEntry, resolvePath } from '../assembler/file-system';
import { limits } from '../assembler/limits';

export const disk: FileSystem = {
  read(path: string): Uint8Array | undefined {
    try {
      const status = fs.statSync(path, { throwIfNoEntry: false });
      // Devices and pipes never end, so only plain files count.
      return status?.isFile() ? readAtMost(path, Math.min(status.size, LONGEST_READ)) : undefined;
    } catch {
      return undefined;
    }
  },

  list(folder: string): FolderEntry[] | undefined {
    try {
      return fs.readdirSync(folder, { withFileTypes: true }).map((entry) => ({
        name: entry.name,
        isFolder: entry.isSymbolicLink() ? isFolder(join(folder, entry.name)) : entry.isDirectory(),
      }));
    } catch {
      return undefined;
    }
  },
};

// One byte past the largest limit is enough for every reader to refuse the file.
const LONGEST_READ = limits.sourceBytes + 1;

function readAtMost(path: string, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  const descriptor = fs.openSync(path, 'r');
  try {
    let filled = 0;
    while (filled < size) {
      const count = fs.readSync(descriptor, bytes, filled, size - filled, filled);
      if (count === 0) {
        return bytes.slice(0, filled);
      }
      filled += count;
    }
    return bytes;
  } finally {
    fs.closeSync(descriptor);
  }
}

function isFolder(path: string): boolean {
  return statusOf(path)?.isDirectory() ?? false;
}

/** A path from the user or the editor, in the form that builds use. */
export function absolutePath(path: string): string {
  return resolvePath(process.cwd(), path);
}

/** One name for a file, whatever link or letter case led to it. It need not be there yet. */
export function realPath(path: string): string {
  try {
    return normalize(fs.realpathSync.native(path));
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

/** Undefined if there is no such file, or it cannot be reached. */
export function statusOf(path: string): fs.Stats | undefined {
  try {
    return fs.statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/**
 * Writes a whole file or nothing: a failure or a kill leaves the old contents in place. A link of
 * that name is replaced, so that a project cannot lead a write out of its folder.
 */
export function writeByRename(
  path: string,
  content: Uint8Array | string,
  options: { mode?: number; flush?: boolean } = {},
): void {
  const temporary = `${path}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  try {
    makeFolder(dirname(path));
    fs.writeFileSync(temporary, content, options);
    if (options.mode !== undefined) {
      setModeIfAble(temporary, options.mode);
    }
    fs.renameSync(temporary, path);
  } catch (error) {
    removeQuietly(temporary);
    throw writeFailure(path, error);
  }
}

/** A new file's mode has been narrowed by the umask. */
function setModeIfAble(path: string, mode: number): void {
  try {
    fs.chmodSync(path, mode);
  } catch {
    // Some disks, such as a flash cartridge's card, have no modes.
  }
}

const OWNER_MAY_WRITE = 0o200;

/**
 * Saves work that cannot be built again, in a file that the user chose. It follows a link, keeps
 * the file's permissions and heeds them, and waits for the disk in case the power fails.
 */
export function saveUsersFile(path: string, content: Uint8Array | string): void {
  const mode = statusOf(path)?.mode;
  if (mode !== undefined && (mode & OWNER_MAY_WRITE) === 0) {
    throw new Error(`cannot write ${path}: the file is read-only`);
  }
  writeByRename(mode === undefined ? path : realPath(path), content, { mode, flush: true });
}

/**
 * Makes a folder and any above it, and returns the outermost that is new. Node's own recursive
 * `mkdir` blames a full or read-only disk on a missing folder.
 */
export function makeFolder(folder: string): string | undefined {
  if (isFolder(folder) || dirname(folder) === folder) {
    return undefined;
  }
  const outermost = makeFolder(dirname(folder));
  try {
    fs.mkdirSync(folder);
  } catch (error) {
    // Another build may have just made it.
    if (!isFolder(folder)) {
      throw error;
    }
  }
  return outermost ?? folder;
}

export function removeQuietly(path: string): void {
  try {
    fs.unlinkSync(path);
  } catch {
    // It was never made, or cannot be reached: either way nothing more can be done.
  }
}

const diskErrors: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be too large',
  EROFS: 'the disk is read-only',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EISDIR: 'a folder has that name',
  ENOTDIR: 'a part of the path is a file, not a folder',
  EEXIST: 'a part of the path is a file, not a folder',
  EBUSY: 'another program is using it',
  ENOENT: 'there is no such file or folder',
};

export function describeDiskError(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return diskErrors[code ?? ''] ?? message;
}

export function writeFailure(path: string, cause: unknown): Error {
  return new Error(`cannot write ${path}: ${describeDiskError(cause)}`, { cause });
}
