/** Expands a Makefile's recipes, as `make` would with no arguments. Nothing is run. */
import { basename, dirname, resolve } from 'pathe';
import type { FileSystem } from '../file-system';

/** A variable that mentions itself twice would otherwise double without end. */
export const LONGEST_EXPANSION = 20_000;
const DEEPEST_EXPANSION = 10;

export function expandMakefile(
  lines: readonly string[],
  folder: string,
  files: FileSystem,
): string[] {
  return new Makefile(folder, files).recipes(lines.map((line) => line.replace(/(^|\s)#.*/, '')));
}

class Makefile {
  private readonly variables = new Map<string, string>();
  /** For each open condition, whether its present branch is taken. */
  private readonly conditions: boolean[] = [];

  constructor(
    private readonly folder: string,
    private readonly files: FileSystem,
  ) {}

  recipes(lines: readonly string[]): string[] {
    const recipes: { rule: string; command: string }[] = [];
    let rule = '';
    for (const line of lines) {
      if (
        this.readCondition(line) ||
        this.conditions.includes(false) ||
        this.readAssignment(line)
      ) {
        continue;
      }
      if (/^\s/.test(line)) {
        recipes.push({ rule, command: line });
      } else if (line.includes(':')) {
        rule = line;
      }
    }
    return recipes.flatMap((recipe) =>
      this.instancesOf(this.expand(recipe.rule), this.expand(recipe.command)),
    );
  }

  private readCondition(line: string): boolean {
    const [, word, rest] = /^ *(ifn?def|ifn?eq|else|endif)\b(.*)/.exec(line) ?? [];
    if (word === 'else') {
      this.conditions.push(!this.conditions.pop());
    } else if (word === 'endif') {
      this.conditions.pop();
    } else if (word !== undefined) {
      const [left, right = ''] = this.expand(rest)
        .replace(/["']\s+["']/, ',')
        .replace(/[\s()"']/g, '')
        .split(',');
      const holds = word.endsWith('def') ? Boolean(this.variables.get(left)) : left === right;
      this.conditions.push(holds !== word.startsWith('ifn'));
    }
    return word !== undefined;
  }

  private readAssignment(line: string): boolean {
    const [, name, operator, value] =
      /^\s*(?:export\s+|override\s+)?([\w.-]+)\s*([:?+]{0,2})=(.*)$/.exec(line) ?? [];
    if (name !== undefined && (operator !== '?' || !this.variables.has(name))) {
      const earlier = operator === '+' ? `${this.variables.get(name) ?? ''} ` : '';
      this.variables.set(name, (earlier + value.trim()).slice(0, LONGEST_EXPANSION));
    }
    return name !== undefined;
  }

  /** A pattern rule stands for one command for each file that it could be made from. */
  private instancesOf(rule: string, command: string): string[] {
    const [target, rest = ''] = rule.split(/:+/);
    const prerequisites = rest.split('|')[0].trim();
    const first = prerequisites.split(/\s+/)[0];
    const [before, after] = basename(first).split('%');
    const stems =
      after === undefined
        ? ['']
        : matchWildcard(first.replace('%', '*'), this.folder, this.files).map((path) =>
            basename(path).slice(before.length, basename(path).length - after.length),
          );
    return stems.map((stem) =>
      command
        .replaceAll('$@', target.trim())
        .replaceAll('$<', first)
        .replaceAll('$^', prerequisites)
        .replace(/%|\$\*/g, stem),
    );
  }

  private expand(text: string): string {
    let expanded = text;
    let room = LONGEST_EXPANSION;
    for (let depth = 0; depth < DEEPEST_EXPANSION; depth++) {
      expanded = expanded.replace(/\$[({]([^(){}]*)[)}]/g, (_, expression: string) => {
        const value = this.valueOf(expression);
        room -= value.length;
        return room > 0 ? value : '';
      });
    }
    return expanded;
  }

  private valueOf(expression: string): string {
    const [name, ...patterns] = expression.split(/\s+/);
    return name === 'wildcard'
      ? patterns.flatMap((pattern) => matchWildcard(pattern, this.folder, this.files)).join(' ')
      : (this.variables.get(expression) ?? '');
  }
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
