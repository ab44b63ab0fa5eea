/** Finds and reads the files that a build names. */
import { dirname, isAbsolute, normalize } from 'pathe';
import type { AssemblyRequest } from '../assembly';
import { FileFinder, resolvePath } from '../file-system';
import { limitPassed, limits } from '../limits';
import type { SourceFile } from '../source-file';
import type { Module } from './module';

export interface FoundFile {
  readonly path: string;
  /** As the original's messages name it: the folder as it was given, then the name as written. */
  readonly name: string;
}

export class Sources {
  readonly files: SourceFile[] = [];
  private readonly indexes = new Map<string, number>();
  private readonly finder: FileFinder;
  private readonly found = new Map<string, FoundFile | undefined>();
  private readonly binaries = new Map<string, Uint8Array | undefined>();
  private bytesRead = 0;

  constructor(
    private readonly request: AssemblyRequest,
    private readonly spellings: ReadonlyMap<string, string> = new Map(),
  ) {
    this.finder = new FileFinder(request.files);
  }

  spell(path: string): string {
    return this.spellings.get(path) ?? path;
  }

  /** In the order of searching. The folder of the including file is not one of them. */
  foldersFor(module: Module): FoundFile[] {
    const { workingDirectory, includePaths } = this.request;
    return [
      { path: workingDirectory, name: '' },
      ...includePaths.map((path) => ({ path, name: this.spell(path) })),
      { path: dirname(module.path), name: dirname(module.fileName) },
    ];
  }

  find(written: string, module: Module): FoundFile | undefined {
    const key = `${module.index} ${written}`;
    if (!this.found.has(key)) {
      this.found.set(key, this.search(written, module));
    }
    return this.found.get(key);
  }

  /** The right letter case in any folder wins over the wrong case in an earlier one. */
  private search(written: string, module: Module): FoundFile | undefined {
    let loose: FoundFile | undefined;
    for (const folder of this.foldersFor(module)) {
      const path = this.findIn(folder.path, written);
      if (path === undefined) {
        continue;
      }
      const standsAlone = folder.name === '' || isAbsolute(normalize(written));
      const name = (standsAlone ? written : `${folder.name}/${written}`).replace(/[\\/]+/g, '/');
      if (path === resolvePath(folder.path, written)) {
        return { path, name };
      }
      loose ??= { path, name };
    }
    return loose;
  }

  findIn(folder: string, written: string): string | undefined {
    return this.finder.find(folder, written);
  }

  /** Returns the file's index in `files`, or undefined if it cannot be read. */
  open(path: string): number | undefined {
    const known = this.indexes.get(path);
    const bytes = known === undefined ? this.request.files.read(path) : undefined;
    if (!bytes) {
      return known;
    }
    this.bytesRead += bytes.length;
    if (this.bytesRead > limits.sourceBytes) {
      throw limitPassed('sourceBytes');
    }
    this.indexes.set(path, this.files.length);
    return this.files.push(this.request.cache.get(path, bytes)) - 1;
  }

  readBinary(path: string): Uint8Array | undefined {
    if (!this.binaries.has(path)) {
      this.binaries.set(path, this.request.files.read(path));
    }
    return this.binaries.get(path);
  }
}
