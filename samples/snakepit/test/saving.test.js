// The menu, the editor and the high scores, and what the cartridge keeps of them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  boardRow,
  choose,
  FADE,
  pointAt,
  powerCycle,
  powerOn,
  press,
  runUntil,
  saveLevel,
  screenText,
  startLevel,
  variable,
} from './player.js';

const EDITOR_MENU = ['continue', 'level', 'load', 'save', 'clear', 'exit'];

function editorCommand(game, item) {
  press(game, 'pause', 4);
  pointAt(game, EDITOR_MENU.indexOf(item));
  press(game, '1', item === 'exit' ? FADE + 10 : 16);
}

function takeBrush(game, thing) {
  for (let tries = 0; tries < 7 && variable(game, 'brush') !== game.address(thing); tries++) {
    press(game, '2');
  }
}

function pressEach(game, buttons) {
  buttons.split(' ').forEach((button) => press(game, button));
}

/** Ends a game with a score, given as three bytes of two digits each. */
function endGame(game, score) {
  startLevel(game, 1);
  game.write('cpu', 'score', score);
  press(game, 'pause', 4);
  pointAt(game, 2);
  press(game, '1');
  runUntil(game, () => screenText(game).includes('SCORES'));
  game.run(FADE);
}

await test('the editor refuses an unfit level, and an edited one survives a power cycle', async () => {
  const game = await powerOn({ checks: true });
  choose(game, 'level', 2);
  choose(game, 'edit');
  editorCommand(game, 'clear');
  takeBrush(game, 'THING_POP_UP');
  press(game, '1');
  editorCommand(game, 'save');
  assert.match(screenText(game), /NOT SAVED: NO POP-UP IN EDGE/);

  pressEach(game, '1 left left left left left left left left 1 right right');
  takeBrush(game, 'THING_DROP');
  press(game, '1');
  editorCommand(game, 'save');
  assert.match(screenText(game), /NOT SAVED: DROPS NEED PELLETS/);

  takeBrush(game, 'THING_LIGHT');
  pressEach(game, 'left 1 right right 1');
  takeBrush(game, 'THING_NONE');
  press(game, '1');
  editorCommand(game, 'save');
  assert.match(screenText(game), /SAVED\./);
  editorCommand(game, 'clear');
  editorCommand(game, 'load');
  assert.equal(boardRow(game, 5), 'UoD.............');
  assert.deepEqual(game.problems, []);

  const later = await powerCycle(game);
  startLevel(later, 2);
  assert.match(screenText(later), /YOUR OWN/);
  assert.equal(boardRow(later, 5), 'SoD.............');
});

await test('the editor warns once before it drops what was painted', async () => {
  const game = await powerOn();
  choose(game, 'edit');
  press(game, '1');
  editorCommand(game, 'exit');
  assert.match(screenText(game), /EXIT ANYWAY\?/);
  assert.equal(boardRow(game, 5), 'U......#........');
  press(game, '1', FADE + 10);
  assert.match(screenText(game), /HIGH SCORES/);
});

await test('the editor copies one level over another', async () => {
  const game = await powerOn();
  choose(game, 'edit');
  press(game, 'pause', 4);
  pressEach(game, 'left down down down');
  press(game, '1', 16);
  editorCommand(game, 'exit');
  choose(game, 'play');
  assert.match(screenText(game), /LEVEL 50[^]*YOUR OWN/);
  assert.equal(boardRow(game, 5), 'S...............');
});

await test('a high score is named, put in order, and survives a power cycle', async () => {
  const game = await powerOn({ region: 'pal', checks: true });
  endGame(game, [0x00, 0x12, 0x30]);
  pressEach(game, 'down down right up up');
  press(game, '1', FADE);
  assert.deepEqual(game.problems, []);

  const later = await powerCycle(game);
  choose(later, 'scores');
  assert.match(screenText(later), /COBRA +002500\s+3 +ZB +001230\s+4 +MAMBA[^]*5 +ADDER/);
});

await test('a score must beat the last of the table', async () => {
  const game = await powerOn();
  endGame(game, [0x00, 0x00, 0x50]);
  assert.match(screenText(game), /CONTROLS/);
  endGame(game, [0x00, 0x00, 0x60]);
  assert.match(screenText(game), /ADDER[^]*5 +A\.{5} +000060/);
});

await test('controls can be assigned, each button once, and survive a power cycle', async () => {
  const game = await powerOn();
  choose(game, 'controls');
  pressEach(game, '1 1 2 left');
  press(game, 'right', 45 + FADE);

  const later = await powerCycle(game);
  startLevel(later, 1);
  press(later, '2');
  assert.equal(boardRow(later, 5), 'SS..............');
  press(later, 'left');
  assert.equal(variable(later, 'wanted'), later.address('DOWN'));
});

await test('the speed goes round from 9 to 1, and Drums and Sound each silence their part', async () => {
  const game = await powerOn();
  const loudest = () => {
    game.run(20);
    const peaks = Array.from({ length: 30 }, () => {
      game.run(1);
      return Math.max(...game.sound());
    });
    return Math.max(...peaks);
  };
  pressEach(game, 'down down left left left');
  assert.equal(variable(game, 'speed'), 9);
  choose(game, 'sound', 1);
  assert.ok(loudest() > 0.01, 'the drums play on');
  choose(game, 'drums', 1);
  assert.ok(loudest() < 0.001, 'all is quiet');
  assert.match(screenText(await powerCycle(game)), /SPEED +9[^]*DRUMS +OFF\s+SOUND +OFF/);
});

await test('empty or damaged RAM gives the built-in set', async () => {
  const game = await powerOn();
  saveLevel(game, ['', 'U...']);
  choose(game, 'speed', 2);
  const damaged = game.battery();
  damaged[4] ^= 1; // the speed
  damaged[70] ^= 1; // the first level

  for (const battery of [damaged, damaged.map(() => 0), damaged.map(() => 0xff)]) {
    const later = await powerOn({ battery });
    assert.match(screenText(later), /SPEED +3/);
    choose(later, 'play');
    assert.match(screenText(later), /THE WAY OUT/);
  }
});

await test('the busiest frame is sent within the vertical blank', async () => {
  const blankCycles = 69 * 228;
  const cyclesToEnterHandler = 150;
  const game = await powerOn();
  game.write('cpu', 'sprite_count', [game.address('MAX_SPRITES')]);
  game.write('cpu', 'palette_changed', [1]);
  const rows = Array.from({ length: 24 }, (_, row) => row >= 24 - game.address('ROWS_PER_FRAME'));
  game.write('cpu', 'row_changed', rows.map(Number));
  const { cycles } = game.call('send_frame');
  assert.ok(cycles + cyclesToEnterHandler < blankCycles, `it takes ${cycles} cycles`);
});
