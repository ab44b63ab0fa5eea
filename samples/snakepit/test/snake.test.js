// The rules, each on a small level of its own, played through the pad.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  boardRow,
  FADE,
  pointAt,
  powerOn,
  press,
  runUntil,
  saveLevel,
  screenText,
  startLevel,
  variable,
} from './player.js';

const game = await powerOn({ checks: true });
const title = game.save();

function start(...rows) {
  game.restore(title);
  saveLevel(game, rows);
  startLevel(game, 1);
}

/** Takes one step for each of the letters u, r, d and l. */
function walk(path) {
  for (const letter of path) {
    const steps = variable(game, 'steps');
    press(game, { u: 'up', r: 'right', d: 'down', l: 'left' }[letter]);
    runUntil(game, () => variable(game, 'steps') !== steps);
  }
}

const untilShown = (text) => runUntil(game, () => screenText(game).includes(text));

await test('it waits for a direction, and can neither back out nor reverse', () => {
  start('', 'U.......');
  press(game, 'left', 40);
  assert.equal(boardRow(game, 1), 'S.......########');
  walk('rrrl');
  assert.equal(boardRow(game, 1), 'R.SSS...########');
});

await test('two presses within one step make a U-turn', () => {
  start('', 'U....', '#....');
  walk('rrr');
  press(game, 'down');
  press(game, 'left');
  runUntil(game, () => variable(game, 'steps') === 5);
  assert.equal(variable(game, 'head'), 0x22);
});

await test('it cannot leave by a corner that it starts in', () => {
  start('U...');
  walk('u');
  assert.equal(boardRow(game, 0), 'S...############');
});

await test('biting itself costs a life, and the level starts again', () => {
  start('', 'Uoo..', '#....');
  walk('rrrrdlu');
  untilShown('YOU BIT YOURSELF');
  untilShown('LIVES 02');
  assert.equal(boardRow(game, 1), 'Soo..###########');
});

await test('having no move left kills it', () => {
  start('', 'U...');
  walk('rrrr');
  assert.equal(variable(game, 'fate'), game.address('FATE_TRAPPED'));
});

await test('stopped and left alone, it soon turns either way', () => {
  const turns = new Set();
  for (let delay = 1; delay <= 12; delay++) {
    start('', '##.', 'U..', '##.');
    game.run(delay);
    walk('rrr');
    assert.equal(variable(game, 'heading'), game.address('RIGHT'));
    runUntil(game, () => variable(game, 'heading') !== game.address('RIGHT'), 40);
    turns.add(variable(game, 'heading'));
  }
  assert.deepEqual(turns, new Set([game.address('UP'), game.address('DOWN')]));
});

await test('a pink brick is pushed only onto an empty square', () => {
  for (const thing of '#PDUox') {
    start('', `U.P.${thing}`, '#...o');
    walk('rrr');
    assert.equal(boardRow(game, 1).slice(0, 5), `SSSP${thing}`);
  }
});

await test('a pink brick is not pushed off the screen', () => {
  start('#.', '#P', 'U..');
  walk('ruu');
  assert.equal(boardRow(game, 0)[1] + boardRow(game, 1)[1], 'PS');
});

await test('drop bricks vanish with the last light pellet', () => {
  start('', 'U.o.o.D.D');
  walk('rrr');
  assert.equal(boardRow(game, 1), 'SSSSo.D.D#######');
  walk('r');
  assert.equal(boardRow(game, 1), 'SSSSS....#######');
});

await test('a pop-up brick is unseen until the snake has passed, and then solid', () => {
  start('', 'U.U...', '##....');
  const picture = () => game.read('cpu', game.address('cells') + 0x12)[0];
  assert.equal(picture(), game.address('THING_NONE'));
  walk('rrrrrdlllu');
  assert.equal(picture(), game.address('THING_RISEN'));
  assert.equal(variable(game, 'head'), 0x22);
});

await test('it shrinks away on eating more dark pellets than light', () => {
  start('', 'U.oxx..');
  walk('rrr');
  assert.equal(variable(game, 'fate'), game.address('FATE_ALIVE'));
  walk('r');
  assert.equal(variable(game, 'fate'), game.address('FATE_SHRUNK'));
});

await test('leaving scores by length, and gives a life', () => {
  start('##.', 'Uoo');
  walk('rruu');
  untilShown('LIVES 04');
  assert.match(screenText(game), /SCORE 000450/);
});

await test('Pause offers Continue, Abort and Quit', () => {
  start('', 'U.........');
  walk('rr');
  press(game, 'pause', 40);
  assert.match(screenText(game), /CONTINUE[^]*ABORT[^]*QUIT/);
  assert.equal(variable(game, 'head'), 0x12);
  press(game, '1', 12);
  assert.ok(variable(game, 'head') > 0x12);

  press(game, 'pause', 4);
  pointAt(game, 1);
  press(game, '1');
  untilShown('LIVES 02');
  game.run(FADE);

  press(game, 'pause', 4);
  pointAt(game, 2);
  press(game, '1');
  untilShown('HIGH SCORES');
});

await test('losing the last life ends the game', () => {
  start('', 'U.');
  for (const lives of ['03', '02', '01']) {
    untilShown(`LIVES ${lives}`);
    game.run(FADE);
    walk('r');
  }
  untilShown('OVER');
  untilShown('CONTROLS');
  assert.deepEqual(game.problems, []);
});
