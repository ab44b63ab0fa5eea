import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineChanges } from '../../debugger/program/line-changes';

test('lines are followed across edits in several places', () => {
  const changes = new LineChanges(
    'a b rts c d rts e'.split(' '),
    'new a b rts C d more rts e'.split(' '),
  );
  expect([1, 2, 3, 4, 5, 6, 7].map((line) => changes.toNew(line))).toEqual([
    2,
    3,
    4,
    undefined,
    6,
    8,
    9,
  ]);
  expect([1, 5, 8].map((line) => changes.toOld(line))).toEqual([undefined, undefined, 6]);
});

test('a line is only ever followed to the same text, in the same order', () => {
  const lines = fc.array(fc.constantFrom(...'abcdefghij'.split('')), { maxLength: 30 });
  const property = fc.property(lines, lines, (before, after) => {
    const changes = new LineChanges(before, after);
    const pairs = before
      .map((text, index) => [text, changes.toNew(index + 1)])
      .filter(([, line]) => line);
    expect(
      pairs.every(
        ([text, line], index) => after[line - 1] === text && line > (pairs[index - 1]?.[1] ?? 0),
      ),
    ).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});
