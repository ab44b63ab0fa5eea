/** Make's functions on text and file names. */
import { basename, dirname } from 'pathe';
import { withExtension } from '../paths';

type MakeFunction = (...args: string[]) => string;

const functions: ReadonlyMap<string, MakeFunction> = new Map<string, MakeFunction>([
  ['subst', (from, to, text) => (from === '' ? text : text.replaceAll(from, () => to))],
  ['patsubst', (from, to, text) => replacePattern(from.trim(), to.trim(), text)],
  ['addprefix', (prefix, text) => eachWord(text, (word) => prefix.trim() + word)],
  ['addsuffix', (suffix, text) => eachWord(text, (word) => word + suffix.trim())],
  ['basename', (text) => eachWord(text, (word) => withExtension(word, ''))],
  ['dir', (text) => eachWord(text, (word) => `${dirname(word)}/`)],
  ['notdir', (text) => eachWord(text, (word) => basename(word))],
  ['filter', (patterns, text) => filterWords(patterns, text, true)],
  ['filter-out', (patterns, text) => filterWords(patterns, text, false)],
  ['sort', (text) => [...new Set(wordsOf(text))].sort().join(' ')],
  ['strip', (text) => wordsOf(text).join(' ')],
  ['firstword', (text) => wordsOf(text)[0] ?? ''],
  // Nothing is run, but a search for a program is taken to find it.
  ['shell', (command) => /^(?:which|command -v)\s+(\S+)/.exec(command)?.[1] ?? ''],
]);

/** Any other function gives nothing. */
export function applyFunction(name: string, args: readonly string[]): string {
  const apply = functions.get(name);
  return apply && args.length >= apply.length ? apply(...args) : '';
}

export function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** What the `%` of a pattern stands for in a word, if the word matches. */
export function stemIn(word: string, pattern: string): string | undefined {
  const [before, after] = pattern.split('%');
  if (after === undefined) {
    return word === pattern ? '' : undefined;
  }
  const matches =
    word.length >= before.length + after.length && word.startsWith(before) && word.endsWith(after);
  return matches ? word.slice(before.length, word.length - after.length) : undefined;
}

export function replacePattern(from: string, to: string, text: string): string {
  return eachWord(text, (word) => {
    const stem = stemIn(word, from);
    return stem === undefined ? word : to.replace('%', () => stem);
  });
}

function eachWord(text: string, change: (word: string) => string): string {
  return wordsOf(text).map(change).join(' ');
}

function filterWords(patterns: string, text: string, keepsMatches: boolean): string {
  const list = wordsOf(patterns);
  const matches = (word: string): boolean =>
    list.some((pattern) => stemIn(word, pattern) !== undefined);
  return wordsOf(text)
    .filter((word) => matches(word) === keepsMatches)
    .join(' ');
}
