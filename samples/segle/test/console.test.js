// What has to be right on a real console.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FADE, makeGuess, powerOn, press, screenText, startGame, variable } from './player.js';

await test('the picture does not depend on what memory held at power-on', async () => {
  const clean = await powerOn({ powerOn: 'zero' });
  for (const seed of [1, 2, 3]) {
    const game = await powerOn({ seed });
    assert.deepEqual(game.screen(), clean.screen());
  }
});

await test('the cartridge has the header that the BIOS looks for', async () => {
  const game = await powerOn();
  assert.equal(String.fromCharCode(...game.read('rom', 'ROM_HEADER', 8)), 'TMR SEGA');
});

await test('the busiest frame is sent within the vertical blank', async () => {
  const blankCycles = 69 * 228;
  const cyclesToEnterHandler = 150;
  const game = await powerOn();
  game.write('cpu', 'sprite_count', [game.address('MAX_SPRITES')]);
  game.write('cpu', 'palette_changed', [1]);
  // The bottom rows take the longest to find.
  const rows = Array.from({ length: 24 }, (_, row) => row >= 24 - game.address('ROWS_PER_FRAME'));
  game.write('cpu', 'row_changed', rows.map(Number));
  const { cycles } = game.call('send_frame');
  assert.ok(cycles + cyclesToEnterHandler < blankCycles, `it takes ${cycles} cycles`);
});

for (const region of ['ntsc', 'pal']) {
  await test(`${region}: a whole game trips no hardware check`, async () => {
    const game = await startGame({ answer: 'ABBEY', region, checks: true });
    makeGuess(game, 'ABBE');
    press(game, 'pause');
    makeGuess(game, 'Y');
    assert.match(screenText(game), /STREAK: 01/);
    press(game, '2', FADE);
    assert.deepEqual(game.problems, []);
  });

  await test(`${region}: the music plays, in tune`, async () => {
    const game = await powerOn({ region });
    assert.equal(variable(game, 'is_pal'), region === 'pal' ? 1 : 0);
    assert.ok(game.sound().some((sample) => Math.abs(sample) > 0.02));

    const { registers } = game.call('find_period', { c: game.address('A4') });
    const hertz = 3579545 / (32 * registers.hl);
    assert.ok(Math.abs(hertz - 440) < 2, `A is ${hertz} Hz`);
  });
}
