// What the tests share: pressing buttons, and reading what the VDP is showing.

import { open } from 'vblank';

const NAME_TABLE = 0x3800;

/** Frames for a change of screen, and for a row of cards to turn over. */
export const FADE = 50;
const REVEAL = 65;

/** A card's face, as red, green and blue. */
const COLORS = new Map([
  ['0,170,0', 'green'],
  ['255,170,0', 'yellow'],
  ['85,85,85', 'grey'],
  ['0,85,255', 'blue'],
  ['0,0,0', 'empty'],
]);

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
  game.run(FADE);
  return game;
}

/** Starts a game from the title. With an answer, it replaces the one that the game picked. */
export async function startGame({ answer, ...options } = {}) {
  const game = await powerOn(options);
  press(game, '1', FADE);
  if (answer) {
    writeWord(game, 'answer', answer);
  }
  return game;
}

/** Dials each letter the shorter way round, and accepts it. */
export function type(game, letters) {
  for (const letter of letters) {
    const ups = letter.charCodeAt(0) - 64;
    const [button, presses] = ups <= 13 ? ['up', ups] : ['down', 27 - ups];
    for (let step = 0; step < presses; step++) {
      press(game, button);
    }
    press(game, 'right');
  }
}

export function makeGuess(game, word) {
  type(game, word);
  press(game, '2', REVEAL);
}

export function variable(game, name) {
  return game.read('cpu', name)[0];
}

export function readWord(game, name) {
  return String.fromCharCode(...game.read('cpu', name, 5)).replaceAll('\0', '');
}

export function writeWord(game, name, word) {
  game.write('cpu', name, new TextEncoder().encode(word));
}

/** The screen's text, with a space for any tile that is not a character. */
export function screenText(game) {
  const bytes = game.read('vram', NAME_TABLE, 32 * 24 * 2);
  let text = '';
  for (let offset = 0; offset < bytes.length; offset += 2) {
    const entry = bytes[offset] + bytes[offset + 1] * 256;
    text += String.fromCharCode(entry < 64 ? entry + 32 : 32);
  }
  return text.replace(/.{32}/g, '$&\n');
}

function colorAt(game, x, y) {
  const { width, rgba } = game.screen();
  const offset = (y * width + x) * 4;
  return COLORS.get(rgba.subarray(offset, offset + 3).join());
}

/** The colours of the five cards in a row, with spaces between. */
export function rowColors(game, turn) {
  return [0, 1, 2, 3, 4].map((place) => colorAt(game, place * 32 + 4, turn * 32 + 16)).join(' ');
}

/** The colours of some keys of the alphabet, with spaces between. */
export function keyColors(game, letters) {
  return Array.from(letters, (letter) => {
    const index = letter.charCodeAt(0) - 65;
    const [column, row] = game.read('cpu', game.address('key_positions') + index * 2, 2);
    return colorAt(game, column * 8 + 1, row * 8 + 6);
  }).join(' ');
}
