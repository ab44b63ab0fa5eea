/** Reads the command lines out of a Makefile, a batch file or a shell script. Nothing is run. */
import { dirname } from 'pathe';
import type { FileSystem } from '../file-system';
import { resolvePath } from '../paths';
import { expandMakefile, LONGEST_EXPANSION } from './makefile';
import { shield, unshield } from './shield';

export interface ScriptCommand {
  readonly folder: string;
  readonly words: readonly string[];
}

const LONGEST_LINE = 4000;

const batchAssignment = /^\s*@?set\s+"?(\w+)=(.*)$/i;
/** Its value is one word, and a command may follow. */
const shellAssignment =
  /^\s*(?:export\s+)?(\w+)=((?:"[^"]*"|'[^']*'|`[^`]*`|\$\([^()]*\)|[^\s;])*)(.*)$/s;
/** Up to the next `&`, `|` or `;` that is not in quotes. */
const simpleCommand = /(?:"[^"]*"|(?<!\w)'[^']*'|>&|[^&|;])+/g;

export function isBuildScript(name: string): boolean {
  return /^(gnu)?makefile$|\.(mk|bat|cmd|sh)$/i.test(name);
}

export function scriptCommands(path: string, text: string, files: FileSystem): ScriptCommand[] {
  const folder = dirname(path);
  const isBatch = /\.(bat|cmd)$/i.test(path);
  const continuation = isBatch ? /\^\r?\n[ \t]*/g : /\\\r?\n[ \t]*/g;
  const lines = text
    .replace(continuation, ' ')
    .split(/\r\n?|\n/)
    .map(isBatch ? withoutRemark : withoutComment);
  if (isBatch || /\.sh$/i.test(path)) {
    return splitCommands(expandScript(lines, folder), folder, files);
  }
  // Make starts each line of a recipe afresh in the Makefile's folder.
  return expandMakefile(lines, folder, files).flatMap((line) =>
    splitCommands([line], folder, files),
  );
}

function withoutRemark(line: string): string {
  return /^\s*@?(::|rem\b)/i.test(line) ? '' : line;
}

/** A `#` in quotes is text. */
function withoutComment(line: string): string {
  return line
    .slice(0, LONGEST_EXPANSION)
    .replace(/("[^"]*")|(?:^|\s)#.*/gs, (_, quoted?: string) => quoted ?? '');
}

function expandScript(lines: readonly string[], folder: string): string[] {
  const variables = new Map<string, string>();
  const commands: string[] = [];
  for (const line of lines) {
    const expanded = line
      .slice(0, LONGEST_LINE)
      .replace(/%~dp0\\?/gi, `${shield(folder)}/`)
      .replace(
        /%(\w+)%|\$\{(\w+)\}|\$(\w+)/g,
        (_, batch?: string, braced?: string, plain?: string) =>
          variables.get((batch ?? braced ?? plain ?? '').toLowerCase()) ?? '',
      )
      .slice(0, LONGEST_EXPANSION);
    commands.push(takeAssignments(expanded, variables));
  }
  return commands;
}

/** Sets the variables that a line starts with, and returns the rest of it. */
function takeAssignments(line: string, variables: Map<string, string>): string {
  let rest = line;
  for (;;) {
    const [, name, value, after = ''] =
      batchAssignment.exec(rest) ?? shellAssignment.exec(rest) ?? [];
    if (name === undefined) {
      return rest;
    }
    variables.set(name.toLowerCase(), value.replace(/^'|'$|"/g, '').trim());
    rest = after;
  }
}

function splitCommands(
  lines: readonly string[],
  start: string,
  files: FileSystem,
): ScriptCommand[] {
  const commands: ScriptCommand[] = [];
  /** Where `popd`, or the end of a subshell, goes back to. */
  const earlier: string[] = [];
  let folder = start;
  for (const command of lines.flatMap((line) => line.match(simpleCommand) ?? [])) {
    const words = splitWords(command);
    const name = words[0]?.toLowerCase();
    const opensSubshell = /^[\s@-]*\(/.test(command);
    const closesSubshell = /^([\s@-]*\()?[^(]*\)\s*$/.test(command);
    if (name === 'pushd' || opensSubshell) {
      earlier.push(folder);
    }
    if (name === 'cd' || name === 'pushd') {
      // A folder that is not there is most likely the script's own, worked out as it runs.
      const target = resolvePath(folder, words[words.length - 1]);
      folder = files.list(target) ? target : folder;
    } else if (name !== undefined) {
      commands.push({ folder, words });
    }
    if (name === 'popd' || closesSubshell) {
      folder = earlier.pop() ?? folder;
    }
  }
  return commands;
}

/** Leaves out quotes, redirections, a subshell's brackets, and the `@` and `-` that may lead. */
function splitWords(command: string): string[] {
  const bare = command.replace(/^[\s@(-]+|\d?>>?\s*\S+|\)\s*$/g, '');
  const words = bare.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => unshield(word.replace(/^'|'$|"/g, '')));
}
