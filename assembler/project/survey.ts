/** A quick look at source files, without assembling them, to learn which belong together. */
import { dirname } from 'pathe';
import { decode, detectEncoding } from '../encoding';
import { type FileSystem, findFile, type FolderEntry } from '../file-system';
import { guessDialect } from './guess-dialect';
import type { Project } from './project';

export interface FileFacts {
  readonly text: string;
  readonly dialect: ReturnType<typeof guessDialect>;
  readonly includes: readonly string[];
  readonly binaries: readonly string[];
  /** The names that it gives to and takes from other z80asm modules. */
  readonly exports: readonly string[];
  readonly imports: readonly string[];
}

/** The files that some entry files lead to. */
export interface Reach {
  readonly sources: ReadonlySet<string>;
  readonly binaries: ReadonlySet<string>;
  /** How many included names led nowhere. */
  readonly missing: number;
}

export type Roots = Pick<Project, 'sources' | 'workingDirectory' | 'includePaths'>;

const includeStatement =
  /^(?:[ \t]*[\w@.+-]{1,80}:|[\w@.+-]{1,80}[ \t])?[ \t]*[.#]?(include|incsrc|incbin|binary|bin)[ \t]+(?:"([^"\r\n]+)|<([^>\r\n]+)|([^\s;,=][^;,\r\n]*))/gim;

/** Remembers what it reads, so one is made for each question and then dropped. */
export class Survey implements FileSystem {
  private readonly contents = new Map<string, Uint8Array | undefined>();
  private readonly listings = new Map<string, readonly FolderEntry[] | undefined>();
  private readonly found = new Map<string, string | undefined>();
  private readonly facts = new Map<string, FileFacts>();

  constructor(private readonly files: FileSystem) {}

  read(path: string): Uint8Array | undefined {
    return remember(this.contents, path, () => this.files.read(path));
  }

  list(folder: string): readonly FolderEntry[] | undefined {
    return remember(this.listings, folder, () =>
      this.files.list(folder)?.toSorted((left, right) => (left.name < right.name ? -1 : 1)),
    );
  }

  textOf(path: string): string {
    const bytes = this.read(path) ?? new Uint8Array();
    return decode(bytes, detectEncoding(bytes));
  }

  factsOf(path: string): FileFacts {
    return remember(this.facts, path, () => {
      const text = this.textOf(path);
      const includes: string[] = [];
      const binaries: string[] = [];
      for (const [, directive, quoted, bracketed, bare] of text.matchAll(includeStatement)) {
        (/bin/i.test(directive) ? binaries : includes).push(quoted ?? bracketed ?? bare.trim());
      }
      const declared = namesAfter('global', text);
      const isDefined = (name: string): boolean =>
        new RegExp(`^[ \\t]*(\\.${name}\\b|${name}:)`, 'm').test(text);
      const exports = [...namesAfter('public|xdef|xlib', text), ...declared.filter(isDefined)];
      const imports = [...namesAfter('extern|xref|lib', text), ...declared];
      return { text, dialect: guessDialect(text), includes, binaries, exports, imports };
    });
  }

  /** Conditions are not evaluated, so this has every file that might be included. */
  reach({ sources: roots, workingDirectory, includePaths }: Roots): Reach {
    const folders = [workingDirectory, ...includePaths, ...new Set(roots.map(dirname))];
    const sources = new Set(roots);
    const binaries = new Set<string>();
    let missing = 0;
    const follow = (written: string, into: Set<string>): void => {
      const found = folders.map((folder) =>
        remember(this.found, `${folder}\n${written}`, () => findFile(this, folder, written)),
      );
      const path = found.find((candidate) => candidate !== undefined);
      missing += Number(found[0] === undefined);
      if (path !== undefined) {
        into.add(path);
      }
    };
    for (const path of sources) {
      const facts = this.factsOf(path);
      facts.includes.forEach((written) => follow(written, sources));
      facts.binaries.forEach((written) => follow(written, binaries));
    }
    return { sources, binaries, missing };
  }

  textsOf(roots: Roots): string[] {
    return [...this.reach(roots).sources].map((path) => this.factsOf(path).text);
  }
}

function namesAfter(directives: string, text: string): string[] {
  const pattern = new RegExp(String.raw`^[ \t]*(?:${directives})[ \t]+([\w, \t]+)`, 'gim');
  return [...text.matchAll(pattern)].flatMap(([, list]) => list.match(/\w+/g) ?? []);
}

function remember<Value>(cache: Map<string, Value>, key: string, compute: () => Value): Value {
  if (!cache.has(key)) {
    cache.set(key, compute());
  }
  return cache.get(key) as Value;
}
