// What the tests share: pressing buttons, and reading what the PPU is showing.

import { open } from 'vblank';

const NAMETABLE = 0x2000;

/** Frames for a change of screen, and for a clue's lights and the end of a game. */
export const FADE = 35;
const CLUE = 32;
const REVEAL = 36;

/** Presses buttons for a frame, lets go, and waits. */
export function press(game, buttons, { player = 1, wait = 1 } = {}) {
  game.hold([buttons].flat(), player);
  game.run(1);
  game.hold([], player);
  game.run(wait);
}

/** Moves down a list with Select, and chooses with Start. */
export function choose(game, index, wait = FADE) {
  for (let step = 0; step < index; step++) {
    press(game, 'select');
  }
  press(game, 'start', { wait });
}

/** Switches on with junk in memory, as a real console has, and waits for the title. */
export async function powerOn(options = {}) {
  const game = await open(undefined, { powerOn: 'random', ...options });
  game.run(FADE);
  return game;
}

/** Starts `normal`, `hard`, `classic` or `two players` from the title. */
export function start(game, mode) {
  if (mode === 'two players') {
    choose(game, 1);
  } else {
    choose(game, 0, 3);
    choose(game, ['normal', 'hard', 'classic'].indexOf(mode));
  }
}

/** Enters symbols on the second pad. */
export function enterCode(game, symbols) {
  for (const symbol of symbols) {
    const direction = ['up', 'right', 'down', 'left'][symbol % 4];
    press(game, [direction, symbol < 4 ? 'a' : 'b'], { player: 2, wait: 2 });
  }
}

export function makeGuess(game, symbols, button = 'a') {
  for (const symbol of symbols) {
    for (let step = 0; step <= symbol; step++) {
      press(game, 'up');
    }
    press(game, 'right');
  }
  press(game, button, { wait: CLUE });
  if (variable(game, 'outcome') !== game.address('OUTCOME_OPEN')) {
    game.run(REVEAL);
  }
}

export function variable(game, name) {
  return game.read('cpu', name)[0];
}

export function secretCode(game) {
  return [...game.read('cpu', 'code', 4)];
}

/** The screen's text, with a space for any tile that is not a character. */
export function screenText(game) {
  const tiles = game.read('vram', NAMETABLE, 32 * 30);
  const text = String.fromCharCode(...tiles.map((tile) => (tile < 64 ? tile + 32 : 32)));
  return text.replace(/.{32}/g, '$&\n');
}

/** The four pieces in a row of the board, by their number in pieces.png. */
function piecesInRow(game, row) {
  return Array.from(game.read('cpu', 'place_columns', 4), (column) => {
    const [tile] = game.read('vram', NAMETABLE + row * 32 + column);
    return (tile - game.address('TILE_FIRST_PIECE')) / 4;
  });
}

export function shownCode(game) {
  return piecesInRow(game, game.address('CODE_ROW'));
}

export function shownGuess(game, turn) {
  return piecesInRow(game, game.address('FIRST_GUESS_ROW') + turn * 2);
}

/** The clue beside a guess, from the left: G, Y and R for the lights, or Classic's P and X. */
export function shownClue(game, turn) {
  const letters = new Map([
    [game.address('TILE_LIGHT_EXACT'), 'G'],
    [game.address('TILE_LIGHT_MISPLACED'), 'Y'],
    [game.address('TILE_LIGHT_MISS'), 'R'],
    [game.address('TILE_LETTER_P'), 'P'],
    [game.address('TILE_LETTER_X'), 'X'],
  ]);
  const top = game.address('FIRST_LIGHT_Y') + turn * 16;
  let clue = '';
  for (let sprite = 0; sprite < 64; sprite++) {
    const [y, tile, , x] = game.read('oam', sprite * 4, 4);
    if (y + 1 === top && x < game.address('LEGEND_X')) {
      clue += letters.get(tile) ?? '';
    }
  }
  return clue;
}
