import { expect, test, vi } from 'vitest';
import { isWholeColumn } from '../../../client/viewers/placement';

vi.mock('vscode', () => import('../vscode-stand-in'));

const stacked = { groups: [{}, {}] };

test.each([
  ['beside the source', { orientation: 0, groups: [{}, {}] }, 2, 2, true],
  ['left of the source', { orientation: 0, groups: [{}, {}] }, 1, 2, true],
  ['beside two stacked sources', { orientation: 0, groups: [stacked, {}] }, 3, 3, true],
  ['under the source', { orientation: 1, groups: [{}, {}] }, 2, 2, false],
  ['in a divided column', { orientation: 0, groups: [{}, stacked] }, 2, 3, false],
  ['in a floating window', { orientation: 0, groups: [{}] }, 2, 2, false],
])('whether a group %s is a whole column', (_, layout, group, count, expected) => {
  expect(isWholeColumn(layout, group, count)).toBe(expected);
});
