import { dirname, isAbsolute, join, normalize, resolve } from 'pathe';

/**
 * Where builds get their files, so that unsaved text builds like any other.
 * Paths are absolute, with forward slashes and any drive letter in capitals, as `pathe` gives them.
 */
export interface FileSystem {
  /** Returning the same array for an unchanged file lets a rebuild skip comparing it. */
  read(path: string): Uint8Array | undefined;
  list(folder: string): readonly FolderEntry[] | undefined;
}

export interface FolderEntry {
  readonly name: string;
  readonly isFolder: boolean;
}

/** Finds a path as people write it in source, with either slash and in any letter case. */
export function findFile(files: FileSystem, folder: string, written: string): string | undefined {
  const path = isAbsolute(normalize(written)) ? normalize(written) : resolve(folder, written);
  const found = spellAsOnDisk(files, path) ?? path;
  return files.read(found) === undefined ? undefined : found;
}

// Asking the folder, even where the disk ignores case, gives each file one name in a build.
function spellAsOnDisk(files: FileSystem, path: string): string | undefined {
  const parent = dirname(path);
  if (parent === path || /^[A-Z]:\/?$/.test(path)) {
    return path;
  }
  const name = path.slice(path.lastIndexOf('/') + 1);
  const folder = spellAsOnDisk(files, parent) ?? parent;
  const entries = files.list(folder) ?? [];
  const entry =
    entries.find((candidate) => candidate.name === name) ??
    entries.find((candidate) => looseName(candidate.name) === looseName(name));
  return entry && join(folder, entry.name);
}

function looseName(name: string): string {
  return name.normalize().toLowerCase();
}

/** Files held in memory, by absolute path. */
export class MemoryFileSystem implements FileSystem {
  private readonly files = new Map<string, Uint8Array>();

  constructor(files: Readonly<Record<string, string | Uint8Array>> = {}) {
    for (const [path, content] of Object.entries(files)) {
      this.write(path, content);
    }
  }

  write(path: string, content: string | Uint8Array): void {
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    this.files.set(normalize(path), bytes);
  }

  read(path: string): Uint8Array | undefined {
    return this.files.get(path);
  }

  list(folder: string): FolderEntry[] | undefined {
    const prefix = folder.endsWith('/') ? folder : `${folder}/`;
    const entries = new Map<string, FolderEntry>();
    for (const path of this.files.keys()) {
      if (path.startsWith(prefix)) {
        const [name, ...deeper] = path.slice(prefix.length).split('/');
        entries.set(name, { name, isFolder: deeper.length > 0 });
      }
    }
    return entries.size > 0 ? [...entries.values()] : undefined;
  }
}
