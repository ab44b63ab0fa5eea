import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { readSettings } from '../../../client/viewers/settings';
import { workspace } from '../vscode-stand-in';

vi.mock('vscode', () => import('../vscode-stand-in'));

const { configuration } = JSON.parse(readFileSync('package.json', 'utf8')).contributes;
const declared = Object.assign({}, ...[configuration].flat().map(({ properties }) => properties));
const declarationOf = (name) => declared[`vblank.${name}`];

function readWith(name, value) {
  workspace.getConfiguration = () => ({
    get: (wanted) => (wanted === name ? value : declarationOf(wanted).default),
    inspect: (wanted) => ({ defaultValue: declarationOf(wanted).default }),
  });
  return readSettings()[name];
}

test.each(['sound.volume', 'screen.fastForwardSpeed'])('%s is held to its range', (name) => {
  const { minimum, maximum } = declarationOf(name);
  expect(readWith(name, 5000)).toBe(maximum);
  expect(readWith(name, -1)).toBe(minimum);
  expect(readWith(name, 5)).toBe(5);
});

test.each([
  ['sound.volume', 'loud'],
  ['input.player1Keys', null],
  ['input.player2Gamepad', 'none'],
  ['screen.tvAspect', 'false'],
])('%s of %j counts as the default', (name, value) => {
  expect(readWith(name, value)).toEqual(declarationOf(name).default);
});
