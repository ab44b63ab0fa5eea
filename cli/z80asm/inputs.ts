/** Turns the command line's names, patterns and `@` lists into source files. */
import { findFile } from '../../assembler/file-finder';
import type { FileSystem } from '../../assembler/file-system';
import { hasWildcard, matchWildcard } from '../../assembler/wildcard';
import type { FoundFile } from '../../assembler/z80asm/sources';
import { absolutePath, disk } from '../disk';
import { WrongCall } from '../wrong-call';
import { OBJECTS_CURE, type Options } from './options';

/** A file that the call names is not there. The original counts that as a failed build. */
export class MissingInput extends Error {}

/** The lists are read through `files`. */
export function findSources({ inputs, includeFolders }: Options, files: FileSystem): FoundFile[] {
  const folders = ['', ...includeFolders.map((folder) => `${folder}/`)];
  const expand = (input: string, openLists: readonly string[]): FoundFile[] => {
    if (/\.(o|lib)$/.test(input)) {
      throw new WrongCall(`${input}: z88dk's .o and .lib files are not supported; ${OBJECTS_CURE}`);
    }
    if (!input.startsWith('@')) {
      return hasWildcard(input)
        ? matchPattern(input)
        : [findAmong(folders, [input, `${input}.asm`])];
    }
    const list = findAmong(folders, [input.slice(1).trim()]);
    if (openLists.includes(list.path)) {
      throw new WrongCall(`the list ${list.name} names itself`);
    }
    return linesOf(files.read(list.path)).flatMap((line) =>
      expand(line, [...openLists, list.path]),
    );
  };
  return inputs.flatMap((input) => expand(input, []));
}

function findAmong(folders: readonly string[], names: readonly string[]): FoundFile {
  for (const name of folders.flatMap((folder) => names.map((file) => folder + file))) {
    const path = findFile(disk, absolutePath('.'), name);
    if (path !== undefined) {
      return { path, name: name.replace(/\\/g, '/') };
    }
  }
  throw new MissingInput(`cannot find ${names[0]}`);
}

function linesOf(list: Uint8Array | undefined): string[] {
  return new TextDecoder()
    .decode(list)
    .split(/[\r\n]+/)
    .map((line) => line.trim().replace(/^"(.*)"$/, '$1'))
    .filter((line) => line !== '' && !/^[;#]/.test(line));
}

/** A Windows shell leaves this to us. */
function matchPattern(pattern: string): FoundFile[] {
  const names = matchWildcard(pattern, absolutePath('.'), disk);
  if (names.length === 0) {
    throw new MissingInput(`no file matches ${pattern}`);
  }
  return names.map((name) => ({ name, path: absolutePath(name) }));
}
