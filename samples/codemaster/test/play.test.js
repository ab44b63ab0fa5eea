// Whole games, played through the pads and judged by what is on the screen.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { letters, lights, seededRandom } from './model.js';
import {
  choose,
  enterCode,
  FADE,
  makeGuess,
  powerOn,
  press,
  screenText,
  secretCode,
  shownClue,
  shownCode,
  shownGuess,
  start,
  variable,
} from './player.js';

async function startGame(mode, options) {
  const game = await powerOn(options);
  start(game, mode);
  if (mode === 'two players') {
    enterCode(game, [6, 1, 6, 3]);
    game.run(game.address('ENTRY_PAUSE_FRAMES') + FADE);
  }
  return game;
}

for (const mode of ['normal', 'hard', 'classic', 'two players']) {
  const isClassic = mode === 'classic';
  const clueFor = isClassic ? letters : lights;
  const asPieces = (game, symbols) =>
    symbols.map((symbol) => symbol + (isClassic ? game.address('PIECE_DIGITS') : 0));

  await test(`${mode}: the right guess wins, and uncovers the code`, async () => {
    const game = await startGame(mode);
    const cover = game.address(isClassic ? 'PIECE_ASTERISK' : 'PIECE_LOCK');
    assert.deepEqual(shownCode(game), [cover, cover, cover, cover]);

    const code = secretCode(game);
    makeGuess(game, code, 'start');
    assert.equal(shownClue(game, 0), isClassic ? 'PPPP' : 'GGGG');
    assert.deepEqual(shownCode(game), asPieces(game, code));
    assert.match(screenText(game), /CODE CRACKED!/);
  });

  await test(`${mode}: ten misses lose, with every row still showing`, async () => {
    const game = await startGame(mode, { region: 'pal', seed: 2 });
    const code = secretCode(game);
    const random = seededRandom(7);
    const misses = Array.from({ length: 10 }, () => [
      (code[0] + 1) % 6,
      random(4),
      code[random(4)],
      code[random(4)],
    ]);
    for (const miss of misses) {
      assert.doesNotMatch(screenText(game), /OUT OF GUESSES/);
      makeGuess(game, miss);
    }

    assert.match(screenText(game), /OUT OF GUESSES/);
    assert.deepEqual(shownCode(game), asPieces(game, code));
    misses.forEach((miss, turn) => {
      assert.deepEqual(shownGuess(game, turn), asPieces(game, miss));
      assert.equal(shownClue(game, turn), clueFor(code, miss));
    });
  });
}

await test('the tenth guess can still win, and Start then begins a new game', async () => {
  const game = await startGame('normal');
  const code = secretCode(game);
  for (let turn = 0; turn < 9; turn++) {
    makeGuess(game, [0, 0, 0, 0]);
  }
  makeGuess(game, code);
  assert.match(screenText(game), /CODE CRACKED!/);

  press(game, 'start', { wait: FADE });
  assert.notDeepEqual(secretCode(game), code);
  assert.equal(shownClue(game, 0), '');
  assert.equal(variable(game, 'turn'), 0);
});

await test('the symbols and the cursor wrap, and a guess needs all four', async () => {
  const game = await startGame('hard');
  const socket = game.address('PIECE_SOCKET');
  for (const button of ['down', 'left', 'down', 'up', 'left', 'up', 'down', 'down']) {
    press(game, button);
  }
  assert.deepEqual(shownGuess(game, 0), [7, socket, 6, 0]);

  press(game, 'a', { wait: 40 });
  assert.match(screenText(game), /SET ALL/);
  assert.equal(variable(game, 'turn'), 0);
});

await test('the code depends on when the game is started', async () => {
  const early = await startGame('hard');
  const late = await powerOn();
  late.run(1);
  start(late, 'hard');
  assert.notDeepEqual(secretCode(late), secretCode(early));
});

await test('the second player can enter each symbol, unseen and unheard', async () => {
  const seen = [];
  for (const code of [
    [0, 1, 2, 3],
    [4, 5, 6, 7],
  ]) {
    const game = await powerOn();
    start(game, 'two players');
    const before = game.screen();
    enterCode(game, code);
    assert.deepEqual(secretCode(game), code);
    assert.notDeepEqual(game.screen(), before);
    seen.push({ picture: game.screen(), sound: game.sound() });
  }
  assert.deepEqual(seen[0], seen[1]);
});

await test('only a whole combination on the second pad enters a symbol', async () => {
  const game = await powerOn();
  start(game, 'two players');
  press(game, ['up', 'a']);
  for (const buttons of [['a'], ['up'], ['up', 'right', 'a'], ['up', 'a', 'b']]) {
    press(game, buttons, { player: 2 });
  }
  assert.equal(variable(game, 'symbols_entered'), 0);
});

await test('the menu shows Rules and About, and goes back to the game as it was', async () => {
  const game = await startGame('classic');
  makeGuess(game, [5, 5, 5, 0]);
  press(game, 'up');
  const board = () => [shownGuess(game, 0), shownClue(game, 0), shownGuess(game, 1)];
  const before = board();

  press(game, 'select', { wait: FADE });
  choose(game, 2);
  assert.match(screenText(game), /DIGITS FROM 0 TO 5/);
  press(game, 'b', { wait: FADE });
  choose(game, 1);
  assert.match(screenText(game), /VERSION 1\.0[^]*THE VBLANK PROJECT/);
  press(game, 'b', { wait: FADE });
  press(game, 'b', { wait: FADE });
  assert.deepEqual(board(), before);
});

await test('the menu starts a new game, and exits to the title', async () => {
  const game = await startGame('two players');
  press(game, 'select', { wait: FADE });
  choose(game, 1);
  assert.match(screenText(game), /PLAYER 2, MAKE A CODE/);
  press(game, 'select', { wait: FADE });
  choose(game, 4);
  assert.match(screenText(game), /1 PLAYER[^]*2 PLAYERS/);
});
