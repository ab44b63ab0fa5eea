/** Reads the command lines out of a Makefile, a batch file or a shell script. Nothing is run. */
import { basename, dirname, resolve } from 'pathe';
import type { FileSystem } from '../file-system';

export interface ScriptCommand {
  readonly folder: string;
  readonly words: readonly string[];
}

/** A variable that mentions itself twice would otherwise double without end. */
const LONGEST_EXPANSION = 100_000;
const DEEPEST_EXPANSION = 10;

export function isBuildScript(name: string): boolean {
  return /^(gnu)?makefile$|\.(mk|bat|cmd|sh)$/i.test(name);
}

export function scriptCommands(path: string, text: string, files: FileSystem): ScriptCommand[] {
  const lines = text.replace(/[\\^]\r?\n[ \t]*/g, ' ').split(/\r\n?|\n/);
  const folder = dirname(path);
  if (/\.(bat|cmd|sh)$/i.test(path)) {
    return splitCommands(expandScript(lines).join(';'), folder);
  }
  // Make starts each line of a recipe afresh in the Makefile's folder.
  return expandMakefile(lines, folder, files).flatMap((line) => splitCommands(line, folder));
}

function expandScript(lines: readonly string[]): string[] {
  const variables = new Map<string, string>();
  const commands: string[] = [];
  for (const line of lines.filter((candidate) => !/^\s*@?(#|::|rem\b)/i.test(candidate))) {
    const expanded = line
      .replace(/%~dp0\\?/gi, './')
      .replace(
        /%(\w+)%|\$\{(\w+)\}|\$(\w+)/g,
        (_, batch?: string, braced?: string, plain?: string) =>
          variables.get((batch ?? braced ?? plain ?? '').toLowerCase()) ?? '',
      )
      .slice(0, LONGEST_EXPANSION);
    const assignment = /^\s*@?(?:set\s+|export\s+)?"?(\w+)=(.*)$/i.exec(expanded);
    if (assignment) {
      variables.set(assignment[1].toLowerCase(), assignment[2].replaceAll('"', '').trim());
    } else {
      commands.push(expanded);
    }
  }
  return commands;
}

function expandMakefile(lines: readonly string[], folder: string, files: FileSystem): string[] {
  const variables = new Map<string, string>();
  const recipes: { rule: string; command: string }[] = [];
  let rule = '';
  for (const line of lines.map((candidate) => candidate.replace(/(^|\s)#.*/, ''))) {
    const assignment = /^ *(?:export\s+|override\s+)?([\w.-]+)\s*([:?+]{0,2})=(.*)$/.exec(line);
    if (assignment) {
      const [, name, operator, value] = assignment;
      const earlier = operator === '+' ? `${variables.get(name) ?? ''} ` : '';
      if (operator !== '?' || !variables.has(name)) {
        variables.set(name, earlier + value.trim());
      }
    } else if (/^\s/.test(line)) {
      recipes.push({ rule, command: line });
    } else if (line.includes(':')) {
      rule = line;
    }
  }

  const valueOf = (expression: string): string => {
    const [name, ...patterns] = expression.split(/\s+/);
    return name === 'wildcard'
      ? patterns.flatMap((pattern) => matchWildcard(pattern, folder, files)).join(' ')
      : (variables.get(expression) ?? '');
  };
  const expand = (text: string): string => {
    let expanded = text;
    for (let depth = 0; depth < DEEPEST_EXPANSION; depth++) {
      expanded = expanded
        .replace(/\$[({]([^(){}]*)[)}]/g, (_, expression: string) => valueOf(expression))
        .slice(0, LONGEST_EXPANSION);
    }
    return expanded;
  };
  return recipes.map((recipe) => {
    const [target, rest = ''] = expand(recipe.rule).split(/:+/);
    const prerequisites = rest.split('|')[0].trim();
    return expand(recipe.command)
      .replaceAll('$@', target.trim())
      .replaceAll('$<', prerequisites.split(/\s+/)[0])
      .replaceAll('$^', prerequisites);
  });
}

/** Only a star in the last part of a path is understood. */
export function matchWildcard(pattern: string, folder: string, files: FileSystem): string[] {
  if (!pattern.includes('*')) {
    return [pattern];
  }
  const [before, after] = basename(pattern).toLowerCase().split('*');
  return (files.list(resolve(folder, dirname(pattern))) ?? [])
    .filter(({ name }) => name.toLowerCase().startsWith(before))
    .filter(({ name }) => name.toLowerCase().endsWith(after))
    .map(({ name }) => `${dirname(pattern)}/${name}`);
}

function splitCommands(text: string, start: string): ScriptCommand[] {
  const commands: ScriptCommand[] = [];
  let folder = start;
  for (const command of text.split(/&&?|\|\|?|;/)) {
    const bare = command.replace(/^[\s@(-]+|\d?>>?\s*\S+/g, '');
    const words = (bare.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? []).map((word) =>
      word.replace(/^'|'$|"/g, ''),
    );
    if (/^(cd|pushd)$/i.test(words[0] ?? '')) {
      folder = resolve(folder, words[words.length - 1].replace(/^(cd|pushd)$/i, '.'));
    } else if (words.length > 0) {
      commands.push({ folder, words });
    }
  }
  return commands;
}
