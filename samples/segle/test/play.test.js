// Whole games, played through the pad and judged by what is on the screen.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  FADE,
  keyColors,
  makeGuess,
  powerOn,
  press,
  readWord,
  rowColors,
  screenText,
  startGame,
  type,
  variable,
  writeWord,
} from './player.js';

const EMPTY_ROW = 'empty empty empty empty empty';
const GREEN_ROW = 'green green green green green';

const shared = await startGame();
const beginning = shared.save();

/** Going back to a save state is quicker than building and switching on again. */
function restart(answer) {
  shared.restore(beginning);
  if (answer) {
    writeWord(shared, 'answer', answer);
  }
  return shared;
}

await test('the answer wins, and Reset starts another game', () => {
  const game = restart();
  const answer = readWord(game, 'answer');
  makeGuess(game, answer);
  assert.equal(rowColors(game, 0), GREEN_ROW);
  assert.match(screenText(game), /PSYCHIC![^]*STREAK: 01/);

  press(game, 'reset', FADE);
  assert.equal(rowColors(game, 0), EMPTY_ROW);
  assert.equal(keyColors(game, answer), 'blue blue blue blue blue');
  assert.notEqual(readWord(game, 'answer'), answer);
});

await test('six misses lose and show the answer, and button 2 starts another game', async () => {
  const game = await startGame({ answer: 'ABBEY', region: 'pal' });
  for (const miss of ['BOBBY', 'CABBY', 'DADDY', 'BABES', 'DECAY', 'EBBED']) {
    assert.doesNotMatch(screenText(game), /ABBEY/);
    makeGuess(game, miss);
  }
  assert.equal(rowColors(game, 0), 'yellow grey green grey green');
  assert.equal(rowColors(game, 5), 'grey green green green grey');
  assert.match(screenText(game), /IT WAS\s+ABBEY/);

  press(game, '2', FADE);
  assert.equal(rowColors(game, 5), EMPTY_ROW);
});

await test('the sixth guess can still win', () => {
  const game = restart('DECAY');
  for (const guess of ['ABACK', 'ABACK', 'ABACK', 'ABACK', 'ABACK', 'DECAY']) {
    makeGuess(game, guess);
  }
  assert.equal(rowColors(game, 5), GREEN_ROW);
  assert.match(screenText(game), /AT LAST!/);
});

await test('the alphabet keeps the best that is known of each letter', () => {
  const game = restart('ABBEY');
  makeGuess(game, 'BOBBY');
  assert.equal(keyColors(game, 'BOYAZ'), 'green grey green blue blue');
  makeGuess(game, 'BEACH');
  assert.equal(keyColors(game, 'BEACH'), 'green yellow yellow grey grey');
});

await test('a short guess or one that is not a word is refused, and costs no turn', () => {
  const game = restart('ABBEY');
  makeGuess(game, 'ABBE');
  assert.match(screenText(game), /NEEDS FIVE/);
  makeGuess(game, 'Z');
  assert.match(screenText(game), /NOT IN THE\s+WORD LIST/);
  assert.equal(rowColors(game, 0), 'blue blue blue blue blue');

  press(game, 'left');
  makeGuess(game, 'Y');
  assert.equal(rowColors(game, 0), GREEN_ROW);
});

await test('Up and Down wrap round the alphabet, and repeat when held', () => {
  const game = restart();
  const after = (button) => {
    press(game, button);
    return readWord(game, 'guess');
  };
  assert.deepEqual(['up', 'down', 'down', 'up', 'up'].map(after), ['A', 'Z', 'Y', 'Z', 'A']);

  game.hold(['up']);
  game.run(10);
  assert.equal(readWord(game, 'guess'), 'B');
  game.run(30);
  assert.equal(readWord(game, 'guess'), 'G');
});

await test('Right needs a letter, and Left or button 1 deletes', () => {
  const game = restart();
  press(game, 'right');
  type(game, 'CAB');
  press(game, 'left');
  assert.equal(readWord(game, 'guess'), 'CA');
  press(game, '1');
  assert.equal(rowColors(game, 0), 'blue empty empty empty empty');

  press(game, '1');
  press(game, '1');
  type(game, 'D');
  assert.equal(readWord(game, 'guess'), 'D');
});

await test('Pause and Reset do nothing during a game', () => {
  const game = restart('ABBEY');
  type(game, 'AB');
  press(game, 'pause');
  press(game, 'reset');
  makeGuess(game, 'BEY');
  assert.equal(variable(game, 'outcome'), game.address('OUTCOME_WON'));
});

await test('the answer depends on when the game is started', async () => {
  const early = restart();
  const late = await powerOn();
  late.run(30);
  press(late, '2', FADE);
  assert.notEqual(readWord(late, 'answer'), readWord(early, 'answer'));
});

await test('the title leads to the help, and back', async () => {
  const game = await powerOn();
  press(game, 'down');
  press(game, '1', FADE);
  assert.match(screenText(game), /FIND THE FIVE-LETTER WORD/);
  press(game, '1', FADE);
  assert.match(screenText(game), /HOW TO PLAY/);
});
