// Makes the game's dictionary from SCOWL. src/dictionary.asm describes the format.
//
//   node words/make-words.mjs /usr/share/dict/scowl data/words.asm

import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const ANSWER_COUNT = 2309;
const ALPHABET = 'abcdefghijklmnopqrstuvwxyz'.split('');
const ANSWER_FLAG = 0x8000;

// SCOWL sorts words into sizes of dictionary: the smaller the size, the commoner the word.
const ANSWER_SIZES = [10, 20, 35, 40, 50];
const GUESS_SIZES = [...ANSWER_SIZES, 55, 60, 70];

// An ending, and what to put in its place to get the word that it may be a form of.
/** @type {[RegExp, string][]} */
const INFLECTIONS = [
  [/(?<!s)s$/, ''],
  [/es$/, ''],
  [/ie[sd]$/, 'y'],
  [/ed$/, ''],
  [/ed$/, 'e'],
  [/(.)\1ed$/, '$1'],
];

/**
 * Maps each word, of any length, to the smallest size that has it.
 * @type {(folder: string, sizes: number[], spellings: string[]) => Map<string, number>}
 */
function readScowl(folder, sizes, spellings) {
  const words = new Map();
  for (const size of sizes) {
    for (const spelling of spellings) {
      const lines = readFileSync(join(folder, `${spelling}-words.${size}`), 'latin1').split('\n');
      for (const word of lines.filter((line) => /^[a-z]+$/.test(line))) {
        words.set(word, words.get(word) ?? size);
      }
    }
  }
  return words;
}

/** @type {(words: Map<string, number>) => string[]} */
function fiveLetterWords(words) {
  return [...words.keys()].filter((word) => word.length === 5).sort();
}

/** @type {(folder: string) => Set<string>} */
function chooseAnswers(folder) {
  const common = readScowl(folder, ANSWER_SIZES, ['english', 'american']);
  const barred = readFileSync(new URL('not-answers.txt', import.meta.url), 'utf8');
  const notAnswers = new Set(barred.replace(/#.*/g, '').split(/\s+/));
  const isInflected = (word) =>
    INFLECTIONS.some(
      ([ending, stem]) => ending.test(word) && common.has(word.replace(ending, stem)),
    );

  // Within a size, a word that many longer ones start with counts as the commoner.
  const families = new Map();
  for (const word of common.keys()) {
    const start = word.slice(0, 5);
    families.set(start, (families.get(start) ?? 0) + 1);
  }

  // Ties are broken at random, or the rarer answers would all come from the start of the alphabet.
  const lot = (word) => createHash('sha256').update(word).digest().readUInt32BE();

  const candidates = fiveLetterWords(common)
    .filter((word) => !isInflected(word) && !notAnswers.has(word))
    .sort(
      (first, second) =>
        common.get(first) - common.get(second) ||
        families.get(second) - families.get(first) ||
        lot(first) - lot(second),
    );
  if (candidates.length < ANSWER_COUNT) {
    throw new Error(`Only ${candidates.length} words can be answers: ${ANSWER_COUNT} are needed.`);
  }
  return new Set(candidates.slice(0, ANSWER_COUNT));
}

/** @type {(words: string[], answers: Set<string>) => string} */
function toAssembly(words, answers) {
  const sizes = ALPHABET.map((first) => {
    const row = ALPHABET.map((second) => words.filter((word) => word.startsWith(first + second)));
    return `    db ${row.map((group) => group.length).join(', ')} ; ${first.toUpperCase()}`;
  });
  const endings = words.map((word) => {
    const letters = word.slice(2).split('');
    const packed = letters.reduce((bits, letter) => (bits << 5) | ALPHABET.indexOf(letter), 0);
    const entry = answers.has(word) ? packed | ANSWER_FLAG : packed;
    return `    dw $${entry.toString(16).padStart(4, '0')} ; ${word.toUpperCase()}`;
  });
  return `; Made by \`make words\`: do not edit. src/dictionary.asm describes the format.
; The words are from SCOWL, copyright Kevin Atkinson and others: see words/SCOWL-NOTICE.txt.

defc WORD_COUNT = ${words.length}

group_sizes:
${sizes.join('\n')}

word_endings:
${endings.join('\n')}
`;
}

const [folder, output] = process.argv.slice(2);
if (!output) {
  console.error('Usage: node make-words.mjs SCOWL_FOLDER OUTPUT');
  process.exit(2);
}
if (!existsSync(join(folder, 'english-words.10'))) {
  console.error(`${folder} does not hold SCOWL's word lists. On Debian: apt install scowl`);
  process.exit(1);
}
const guesses = readScowl(folder, GUESS_SIZES, ['english', 'american', 'british']);
writeFileSync(output, toAssembly(fiveLetterWords(guesses), chooseAnswers(folder)));
