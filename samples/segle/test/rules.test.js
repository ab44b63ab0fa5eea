// The rules and the dictionary, by calling their routines directly.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { powerOn, readWord, writeWord } from './player.js';

const MARKS = [undefined, 'grey', 'yellow', 'green'];

// Each entry of the word list has its word in a comment, and its top bit set if it can be an answer.
const list = readFileSync(new URL('../data/words.asm', import.meta.url), 'utf8');
const entries = [...list.matchAll(/dw \$(\w{4}) ; (\w{5})/g)];
const words = entries.map((entry) => entry[2]);
const answers = entries.filter((entry) => parseInt(entry[1], 16) >> 15).map((entry) => entry[2]);

const game = await powerOn();

function scoreGuess(answer, guess) {
  writeWord(game, 'answer', answer);
  writeWord(game, 'guess', guess);
  game.call('score_guess');
  return Array.from(game.read('cpu', 'marks', 5), (mark) => MARKS[mark]).join(' ');
}

function isWord(guess) {
  writeWord(game, 'guess', guess);
  return game.call('is_word').registers.zero === 1;
}

/**
 * The marks worked out another way than the game's. Leaving the greens aside, a letter's nth copy
 * in the guess is yellow if the answer has n copies.
 */
function model(answer, guess) {
  const places = [0, 1, 2, 3, 4];
  const open = places.filter((place) => answer[place] !== guess[place]);
  const marks = places.map((place) => {
    if (!open.includes(place)) {
      return 'green';
    }
    const copy = open.filter((other) => other <= place && guess[other] === guess[place]).length;
    const copies = open.filter((other) => answer[other] === guess[place]).length;
    return copy <= copies ? 'yellow' : 'grey';
  });
  return marks.join(' ');
}

/** Returns a function that gives whole numbers below a limit, the same ones on every run. */
function seededRandom(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48271) % 0x7fffffff;
    return state % limit;
  };
}

await test('greens are matched first', () => {
  assert.equal(scoreGuess('ABBEY', 'BOBBY'), 'yellow grey green grey green');
});

await test('the marks agree with the model for 4,000 pairs', () => {
  const random = seededRandom(1);
  const realWord = () => words[random(words.length)];
  const fullOfRepeats = () => Array.from({ length: 5 }, () => 'AMZ'[random(3)]).join('');
  for (let pair = 0; pair < 4000; pair++) {
    const pick = pair % 2 === 0 ? realWord : fullOfRepeats;
    const [answer, guess] = [pick(), pick()];
    assert.equal(scoreGuess(answer, guess), model(answer, guess), `${guess} against ${answer}`);
  }
});

await test('there are 2,309 answers, with no plurals or past tenses', () => {
  assert.equal(new Set(answers).size, 2309);
  for (const word of ['BOOKS', 'BOXES', 'TRIES', 'WOMEN', 'BAKED', 'TRIED', 'WROTE']) {
    assert.ok(isWord(word) && !answers.includes(word), word);
  }
});

await test('each answer unpacks to its word, and is accepted as a guess', () => {
  for (const answer of answers) {
    game.call('unpack_word', { hl: words.indexOf(answer) });
    assert.equal(readWord(game, 'answer'), answer);
    assert.ok(isWord(answer), answer);
  }
});

await test('a word with one letter changed is accepted only if it is in the list', () => {
  const random = seededRandom(2);
  const guesses = ['AAAAA', 'ZZZZZ', words[0], words.at(-1)];
  while (guesses.length < 800) {
    const letters = words[random(words.length)].split('');
    letters[random(5)] = String.fromCharCode(65 + random(26));
    guesses.push(letters.join(''));
  }
  for (const guess of guesses) {
    assert.equal(isWord(guess), words.includes(guess), guess);
  }
});

await test('the game picks only answers, from all through the list', () => {
  const picked = new Set();
  for (let round = 0; round < 300; round++) {
    game.call('pick_answer');
    picked.add(readWord(game, 'answer'));
  }
  assert.ok([...picked].every((word) => answers.includes(word)));
  assert.ok(picked.size > 250);
  assert.ok(new Set([...picked].map((word) => word[0])).size > 18);
});
