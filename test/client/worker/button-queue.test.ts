import { expect, test } from 'vitest';
import { ButtonQueue } from '../../../client/worker/feeds/button-queue';

/** What four frames see, when all of `holds` arrive before the first. */
function framesAfter(holds, running = true) {
  let held = 0;
  const queue = new ButtonQueue((buttons) => (held = buttons));
  holds.forEach((buttons) => queue.hold(buttons, running));
  return Array.from({ length: 4 }, () => {
    const seen = held;
    queue.frameEnded();
    return seen;
  });
}

test.each([
  ['a tap lasts a frame', [1, 0], [1, 0, 0, 0]],
  ['two taps stay two', [1, 0, 1, 0], [1, 0, 1, 0]],
  ['two buttons pressed together arrive together', [1, 3], [3, 3, 3, 3]],
  ['one tap follows another without a gap', [1, 0, 2, 0], [1, 2, 0, 0]],
])('%s', (_, holds, frames) => {
  expect(framesAfter(holds)).toEqual(frames);
});

test('taps made while the game is stopped are not played afterwards', () => {
  expect(framesAfter([1, 0, 1, 0, 2], false)).toEqual([2, 2, 2, 2]);
});

test('a long backlog is dropped for what is held now', () => {
  expect(framesAfter([1, 0, 1, 0, 1, 0, 1, 0, 1, 4])).toEqual([4, 4, 4, 4]);
});
