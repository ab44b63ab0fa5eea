/** Expands a Makefile's recipes, as `make` would with no arguments. Nothing is run. */
import { dirname } from 'pathe';
import { spellAsOnDisk } from '../file-finder';
import type { FileSystem } from '../file-system';
import { resolvePath } from '../paths';
import { hasWildcard, matchWildcard } from '../wildcard';
import { applyFunction, replacePattern, stemIn, wordsOf } from './make-functions';
import { shield, unshield } from './shield';

/** A variable that mentions itself twice would otherwise double without end. */
export const LONGEST_EXPANSION = 20_000;
const DEEPEST_EXPANSION = 20;
const MOST_REFERENCES = 500;

/** Where an open condition stands: in the branch that it takes, or before or after that. */
type Branch = 'before' | 'taken' | 'after';

/** `lines` have no comments. */
export function expandMakefile(
  lines: readonly string[],
  folder: string,
  files: FileSystem,
): string[] {
  return new Makefile(folder, files).recipes(lines);
}

class Makefile {
  private readonly variables = new Map<string, string>();
  private referencesLeft = 0;
  private readonly conditions: Branch[] = [];

  constructor(
    private readonly folder: string,
    private readonly files: FileSystem,
  ) {
    this.variables.set('CURDIR', shield(folder));
  }

  recipes(lines: readonly string[]): string[] {
    const recipes: { rule: string; command: string }[] = [];
    let rule = '';
    for (const line of lines) {
      if (this.readCondition(line) || this.conditions.some((branch) => branch !== 'taken')) {
        continue;
      }
      const isRecipe = rule !== '' && line.startsWith('\t');
      if (!isRecipe && this.readAssignment(line)) {
        rule = '';
        continue;
      }
      if (/^\s/.test(line)) {
        recipes.push({ rule, command: line });
      } else if (line !== '') {
        rule = this.expand(line).includes(':') ? line.split(';')[0] : '';
        if (rule !== '' && rule !== line) {
          recipes.push({ rule, command: line.slice(rule.length + 1) });
        }
      }
    }
    const named = new Set(recipes.flatMap((recipe) => wordsOf(this.expand(recipe.rule))));
    return recipes.flatMap((recipe) =>
      this.instancesOf(this.expand(recipe.rule), recipe.command, named),
    );
  }

  private readCondition(line: string): boolean {
    const [, word, rest] = /^ *(ifn?def|ifn?eq|else|endif)\b(.*)/.exec(line) ?? [];
    if (word === 'endif') {
      this.conditions.pop();
    } else if (word === 'else' && this.conditions.pop() !== 'before') {
      this.conditions.push('after');
    } else if (word !== undefined) {
      this.conditions.push(this.holds(word === 'else' ? rest : line) ? 'taken' : 'before');
    }
    return word !== undefined;
  }

  /** A plain `else` has no test, and so holds. */
  private holds(test: string): boolean {
    const [, negation, kind, operands] = /^\s*if(n?)(def|eq)\b(.*)/.exec(test) ?? [];
    if (kind === undefined) {
      return true;
    }
    const [left, right = ''] = this.expand(operands)
      .replace(/["']\s+["']/, ',')
      .replace(/[\s()"']/g, '')
      .split(',');
    const isTrue = kind === 'def' ? Boolean(this.variables.get(left)) : left === right;
    return negation ? !isTrue : isTrue;
  }

  private readAssignment(line: string): boolean {
    const [, name, operator, value] =
      /^\s*(?:export\s+|override\s+)?([\w.-]+)\s*([:?+]{0,2})=(.*)$/.exec(line) ?? [];
    if (name !== undefined && (operator !== '?' || !this.variables.has(name))) {
      const earlier = operator === '+' ? `${this.variables.get(name) ?? ''} ` : '';
      const text = operator.startsWith(':') ? this.expand(value) : value;
      this.variables.set(name, (earlier + text.trim()).slice(0, LONGEST_EXPANSION));
    }
    return name !== undefined;
  }

  /** A pattern rule stands for a command for each file that a rule names or that it could make. */
  private instancesOf(rule: string, command: string, named: ReadonlySet<string>): string[] {
    // A static pattern rule lists its targets first, and is otherwise like any other.
    // A colon between a lone letter and a slash is a drive's.
    const [target, rest = ''] = rule.split(/(?<!(?:^|[\s:])[a-z](?=:[\\/])):+/i).slice(-2);
    const prerequisites = wordsOf(rest.split('|')[0]);
    const [first = ''] = prerequisites;
    const stems = first.includes('%') ? this.stemsOf(target.trim(), first, named) : [''];
    return stems.map((stem) => {
      const automatic = { '@': target.trim(), '<': first, '^': prerequisites.join(' '), '*': '%' };
      for (const [name, pattern] of Object.entries(automatic)) {
        this.setAutomatic(
          name,
          pattern.replaceAll('%', () => stem),
        );
      }
      return this.expand(command);
    });
  }

  /** `$@` and its kin each come with a folder, `$(@D)`, and a file's name, `$(@F)`. */
  private setAutomatic(name: string, paths: string): void {
    this.variables.set(name, paths);
    this.variables.set(`${name}D`, wordsOf(paths).map(dirname).join(' '));
    this.variables.set(`${name}F`, applyFunction('notdir', [paths]));
  }

  private stemsOf(target: string, source: string, named: ReadonlySet<string>): string[] {
    const wanted = [...named].flatMap((name) => stemIn(name, target) ?? []);
    const possible = this.match(source.replace('%', '*')).flatMap(
      (path) => stemIn(path, source) ?? [],
    );
    return [...new Set([...wanted, ...possible])];
  }

  private match(pattern: string): string[] {
    const written = unshield(pattern);
    if (hasWildcard(written)) {
      return matchWildcard(written, this.folder, this.files).map(shield);
    }
    return spellAsOnDisk(this.files, resolvePath(this.folder, written)) ? [pattern] : [];
  }

  /** `depth` counts the variables and calls that are being expanded around this text. */
  private expand(text: string, depth = 0): string {
    if (depth === 0) {
      this.referencesLeft = MOST_REFERENCES;
    }
    let expanded = '';
    let copied = 0;
    for (const { index, 1: automatic } of text.matchAll(/(?<!\$)\$(?:[({]|([@<^*]))/g)) {
      if (index >= copied) {
        const end = automatic ? index + 1 : endOfReference(text, index + 1);
        const reference = automatic ?? text.slice(index + 2, end);
        const isAllowed = depth < DEEPEST_EXPANSION && this.referencesLeft-- > 0;
        const value = isAllowed ? this.valueOf(reference, depth + 1) : '';
        expanded = (expanded + text.slice(copied, index) + value).slice(0, LONGEST_EXPANSION);
        copied = end + 1;
      }
    }
    return expanded + text.slice(copied);
  }

  /** `$(name)`, `$(name:.asm=.o)` or `$(function arguments)`. */
  private valueOf(reference: string, depth: number): string {
    const expanded = this.expand(reference, depth);
    const [, name, rest] = /^(\S+)\s+(.*)$/s.exec(expanded) ?? [];
    if (name === 'wildcard') {
      return wordsOf(rest)
        .flatMap((pattern) => this.match(pattern))
        .join(' ');
    }
    if (name !== undefined) {
      return applyFunction(name, rest.split(','));
    }
    const [, variable, from, to] = /^([^:]*)(?::([^=]*)=(.*))?$/s.exec(expanded) ?? [];
    const value = this.expand(this.variables.get(variable) ?? '', depth);
    const start = from?.includes('%') ? '' : '%';
    return from === undefined ? value : replacePattern(start + from, start + to, value);
  }
}

/** The index of the bracket that closes the one at `open`, or the end of the text. */
function endOfReference(text: string, open: number): number {
  let depth = 0;
  for (let index = open; index < text.length; index++) {
    depth += Number('({'.includes(text[index])) - Number(')}'.includes(text[index]));
    if (depth === 0) {
      return index;
    }
  }
  return text.length;
}
