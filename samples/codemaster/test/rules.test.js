// The rules, by calling their routines directly.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { score, seededRandom } from './model.js';
import { powerOn, secretCode, variable } from './player.js';

function scoreGuess(game, code, guess) {
  game.write('cpu', 'code', code);
  game.write('cpu', 'guess', guess);
  game.call('score_guess');
  return { exact: variable(game, 'exact_count'), misplaced: variable(game, 'misplaced_count') };
}

async function makeCodes(mode, count) {
  const game = await powerOn();
  game.write('cpu', 'mode', [game.address(mode)]);
  return Array.from({ length: count }, () => {
    game.call('make_code');
    return secretCode(game);
  });
}

const hasRepeat = (code) => new Set(code).size < code.length;
const countDifferent = (codes) => new Set(codes.map(String)).size;

await test('each symbol of the code is counted once', async () => {
  const game = await powerOn();
  assert.deepEqual(scoreGuess(game, [0, 1, 2, 3], [1, 1, 1, 1]), { exact: 1, misplaced: 0 });
  assert.deepEqual(scoreGuess(game, [0, 1, 2, 3], [1, 0, 0, 1]), { exact: 0, misplaced: 2 });
  assert.deepEqual(scoreGuess(game, [7, 7, 2, 2], [2, 7, 7, 7]), { exact: 1, misplaced: 2 });
});

await test('the clue agrees with the model for 4,000 pairs', async () => {
  const game = await powerOn();
  const random = seededRandom(1);
  for (let pair = 0; pair < 4000; pair++) {
    // Drawing from fewer symbols gives more repeats.
    const symbols = 2 + (pair % 7);
    const code = Array.from({ length: 4 }, () => random(symbols));
    const guess = Array.from({ length: 4 }, () => random(symbols));
    const message = `code ${code.join('')}, guess ${guess.join('')}`;
    assert.deepEqual(scoreGuess(game, code, guess), score(code, guess), message);
  }
});

await test('Normal never repeats a symbol', async () => {
  const codes = await makeCodes('MODE_NORMAL', 2000);
  assert.deepEqual(codes.filter(hasRepeat), []);
  assert.ok(countDifferent(codes) > 1100, 'a fair draw gives about 1,170 of the 1,680');
});

await test('Hard uses all eight symbols, with repeats, and never one code twice running', async () => {
  const codes = await makeCodes('MODE_HARD', 2000);
  assert.deepEqual(new Set(codes.flat()), new Set([0, 1, 2, 3, 4, 5, 6, 7]));
  assert.ok(codes.some(hasRepeat));
  assert.ok(countDifferent(codes) > 1500, 'a fair draw gives about 1,580 of the 4,096');
  codes.slice(1).forEach((code, index) => assert.notDeepEqual(code, codes[index]));
});

await test('Classic uses the digits 0 to 5, with repeats', async () => {
  const codes = await makeCodes('MODE_CLASSIC', 500);
  assert.deepEqual(new Set(codes.flat()), new Set([0, 1, 2, 3, 4, 5]));
  assert.ok(codes.some(hasRepeat));
});
