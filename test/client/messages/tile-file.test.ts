import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applySplice, rebaseSplice, spliceBetween } from '../../../client/messages/tile-file';

test('the splice between two files turns one into the other', () => {
  const file = fc.uint8Array({ max: 2, maxLength: 12 });
  const property = fc.property(file, file, (before, after) => {
    const splice = spliceBetween(before, after);
    expect(splice ? applySplice(before, splice) : before).toEqual(after);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});

test('it holds only what changed', () => {
  const before = Uint8Array.of(1, 2, 3, 4);
  expect(spliceBetween(before, before.slice())).toBeUndefined();
  expect(spliceBetween(before, Uint8Array.of(1, 9, 3, 4))).toEqual({
    offset: 1,
    removed: 1,
    bytes: Uint8Array.of(9),
  });
});

test('a stroke that crosses an undo does not bring back what was undone', () => {
  const seen = Uint8Array.of(0x80, 0x80, 0x0f);
  const stroke = spliceBetween(seen, Uint8Array.of(0x81, 0x80, 0x0e));
  const undone = Uint8Array.of(0x00, 0x00, 0x0f);
  expect([...applySplice(undone, rebaseSplice(undone, stroke, seen))]).toEqual([0x01, 0x00, 0x0e]);
  expect(rebaseSplice(seen, stroke, seen)).toEqual(stroke);
});
