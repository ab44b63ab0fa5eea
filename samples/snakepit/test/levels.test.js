// Every built-in level, solved by its recording.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { powerOn, runUntil, screenText, startLevel, variable } from './player.js';

const game = await powerOn();
const title = game.save();

function solve(level) {
  game.restore(title);
  startLevel(game, level);
  game.play(new URL(`solutions/${String(level).padStart(2, '0')}.txt`, import.meta.url));
}

for (let level = 1; level <= 50; level++) {
  await test(`level ${level} is solved by its recording`, () => {
    solve(level);
    assert.equal(variable(game, 'fate'), game.address('FATE_ESCAPED'));
  });
}

await test('the walls and their colours change every ten levels', () => {
  const scenes = [1, 10, 11, 21, 31, 41, 50].map((level) => {
    game.restore(title);
    startLevel(game, level);
    return `${game.read('cpu', 'cells')[0]} ${game.read('palette', 0, 16).join()}`;
  });
  assert.deepEqual(
    scenes.map((scene) => scenes.indexOf(scene)),
    [0, 0, 2, 3, 4, 5, 5],
  );
});

await test('after level 50 comes level 1, with a life more and a little faster', () => {
  solve(50);
  runUntil(game, () => screenText(game).includes('THE WAY OUT'));
  game.run(5);
  assert.match(screenText(game), /LEVEL 01 +LIVES 04/);
  assert.equal(variable(game, 'pace'), 45);
});
