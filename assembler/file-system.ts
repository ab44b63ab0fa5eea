import { extname, isAbsolute, join, normalize } from 'pathe';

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

/** Where a written path leads from a folder. Unlike pathe's `resolve`, it keeps `//server/share`. */
export function resolvePath(folder: string, written: string): string {
  const plain = normalize(written);
  const path = isAbsolute(plain) ? plain : join(folder, plain);
  return path.endsWith('/') && !isRoot(path) ? path.slice(0, -1) : path;
}

/** `extension` has its dot. */
export function withExtension(path: string, extension: string): string {
  return path.slice(0, path.length - extname(path).length) + extension;
}

/** The top of a POSIX tree, of a drive, or of a server. */
export function isRoot(path: string): boolean {
  return /^(\/|[A-Z]:\/?|\/\/[^/]*)$/.test(path);
}

/** Finds a path as people write it in source, with either slash and in any letter case. */
export function findFile(files: FileSystem, folder: string, written: string): string | undefined {
  return new FileFinder(files).find(folder, written);
}

/** The path of a file or folder in the letter case that it has on disk, if it is there. */
export function spellAsOnDisk(files: FileSystem, path: string): string | undefined {
  return new FileFinder(files).entryAt(path)?.path;
}

interface Found {
  readonly path: string;
  readonly isFolder: boolean;
}

/** Remembers the folders that it has listed, so one is made for each build and then dropped. */
export class FileFinder {
  private readonly folders = new Map<string, Listing>();

  constructor(private readonly files: FileSystem) {}

  /** A file that can be read. */
  find(folder: string, written: string): string | undefined {
    const path = resolvePath(folder, written);
    const found = this.entryAt(path)?.path ?? path;
    return this.files.read(found) === undefined ? undefined : found;
  }

  /** Asking the folder, even where the disk ignores case, gives each file one name in a build. */
  entryAt(path: string): Found | undefined {
    const slash = path.lastIndexOf('/');
    if (slash < 0 || isRoot(path)) {
      return { path, isFolder: true };
    }
    return this.listingOf(path.slice(0, slash + 1)).find(path.slice(slash + 1));
  }

  /** `prefix` is a folder with a slash after it. */
  private listingOf(prefix: string): Listing {
    let listing = this.folders.get(prefix);
    if (!listing) {
      const written = isRoot(prefix) ? prefix : prefix.slice(0, -1);
      const folder = this.entryAt(written)?.path ?? written;
      listing = new Listing(folder, this.files.list(folder) ?? []);
      this.folders.set(prefix, listing);
    }
    return listing;
  }
}

class Listing {
  private readonly prefix: string;
  private readonly byName: ReadonlyMap<string, FolderEntry>;
  private byLooseName: ReadonlyMap<string, FolderEntry> | undefined;

  constructor(
    folder: string,
    private readonly entries: readonly FolderEntry[],
  ) {
    this.prefix = folder.endsWith('/') ? folder : `${folder}/`;
    this.byName = new Map(entries.map((entry) => [entry.name, entry]));
  }

  find(name: string): Found | undefined {
    const entry = this.byName.get(name) ?? this.findLoosely(name);
    return entry && { path: this.prefix + entry.name, isFolder: entry.isFolder };
  }

  private findLoosely(name: string): FolderEntry | undefined {
    this.byLooseName ??= new Map(
      this.entries.toReversed().map((entry) => [looseName(entry.name), entry]),
    );
    return this.byLooseName.get(looseName(name));
  }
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
