// What has to be right on a real console.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  choose,
  FADE,
  makeGuess,
  powerOn,
  press,
  screenText,
  secretCode,
  start,
  variable,
} from './player.js';

await test('the picture does not depend on what memory held at power-on', async () => {
  const clean = await powerOn({ powerOn: 'zero' });
  for (const seed of [1, 2, 3]) {
    const game = await powerOn({ seed });
    assert.deepEqual(game.screen(), clean.screen());
  }
});

await test('Reset goes back to the title', async () => {
  const game = await powerOn();
  start(game, 'normal');
  game.reset();
  game.run(FADE);
  assert.match(screenText(game), /1 PLAYER/);
});

await test('the busiest frame is sent within the vertical blank', async () => {
  const blankCycles = 2273;
  const cyclesToEnterHandler = 40;
  const game = await powerOn();
  game.call('fill_screen', { a: 0 });
  game.call('pick_changed_rows');
  const { cycles } = game.call('send_frame');
  assert.ok(cycles + cyclesToEnterHandler < blankCycles, `it takes ${cycles} cycles`);
});

for (const [region, clockRate] of [
  ['ntsc', 1789773],
  ['pal', 1662607],
]) {
  await test(`${region}: a whole game trips no hardware check`, async () => {
    const game = await powerOn({ region, checks: true });
    start(game, 'hard');
    makeGuess(game, secretCode(game));
    assert.match(screenText(game), /CODE CRACKED!/);
    press(game, 'select', { wait: FADE });
    choose(game, 2);
    assert.deepEqual(game.problems, []);
  });

  await test(`${region}: the music plays, in tune`, async () => {
    const game = await powerOn({ region });
    assert.equal(variable(game, 'is_pal'), region === 'pal' ? 1 : 0);
    assert.ok(game.sound().some((sample) => Math.abs(sample) > 0.02));

    game.call('find_period', { a: game.address('A4') });
    const [low, high] = game.read('cpu', 'period', 2);
    const hertz = clockRate / (16 * (high * 256 + low + 1));
    assert.ok(Math.abs(hertz - 440) < 2, `A is ${hertz} Hz`);
  });
}
