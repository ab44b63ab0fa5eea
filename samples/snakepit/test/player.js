// What the tests share: pressing buttons, and reading what the VDP is showing.

import { open } from 'vblank';

const NAME_TABLE = 0x3800;
const MENU = ['play', 'level', 'speed', 'controls', 'edit', 'drums', 'sound', 'scores'];

/** How levels.asm writes each thing, and then a risen pop-up brick. */
const THINGS = '.UoxP#DR';

/** Frames for a change of screen. */
export const FADE = 32;

/** Presses a button for a frame, lets go, and waits. */
export function press(game, button, wait = 1) {
  game.hold([button]);
  game.run(1);
  game.hold([]);
  game.run(wait);
}

/** Switches on with junk in memory, as a real console has, and waits for the title. */
export async function powerOn(options = {}) {
  const game = await open(undefined, { powerOn: 'random', ...options });
  game.run(50);
  return game;
}

/** Switches off and on again, keeping only the cartridge's RAM. */
export function powerCycle(game) {
  return powerOn({ battery: game.battery(), seed: 9 });
}

export function variable(game, name) {
  return game.read('cpu', name)[0];
}

export function pointAt(game, index) {
  const moves = index - variable(game, 'choice');
  for (let move = 0; move < Math.abs(moves); move++) {
    press(game, moves > 0 ? 'down' : 'up');
  }
}

/** Chooses an item of the title's menu. */
export function choose(game, item, wait = FADE) {
  pointAt(game, MENU.indexOf(item));
  press(game, '1', wait);
}

/** Starts a level, counted from 1, at the top speed. */
export function startLevel(game, level) {
  game.write('cpu', 'first_level', [level - 1]);
  game.write('cpu', 'speed', [9]);
  choose(game, 'play');
}

/** Runs until a condition holds, and fails if that takes too long. */
export function runUntil(game, condition, frames = 600) {
  for (let frame = 0; !condition(); frame++) {
    if (frame === frames) {
      throw new Error(`still waiting after ${frames} frames for ${String(condition)}`);
    }
    game.run(1);
  }
}

/** Saves a level of the test's own as the first: some rows at the top, and bricks elsewhere. */
export function saveLevel(game, rows) {
  const squares = rows.map((row) => row.padEnd(16, '#')).join('');
  const things = Array.from(squares.padEnd(176, '#'), (square) => THINGS.indexOf(square));
  game.write('cpu', 'board', things);
  game.write('cpu', 'level', [0]);
  game.call('save_level');
}

/** One row of the board, with S for the snake. */
export function boardRow(game, row) {
  const squares = game.read('cpu', game.address('board') + row * 16, 16);
  return Array.from(squares, (square) => THINGS[square] ?? 'S').join('');
}

/** The screen's text, with a space for any tile that is not a character. */
export function screenText(game) {
  const bytes = game.read('vram', NAME_TABLE, 32 * 24 * 2);
  const tiles = Array.from(
    { length: 32 * 24 },
    (_, index) => bytes[index * 2] + (bytes[index * 2 + 1] & 1) * 256,
  );
  const text = String.fromCharCode(...tiles.map((tile) => (tile < 64 ? tile + 32 : 32)));
  return text.replace(/.{32}/g, '$&\n');
}
