import { describe, expect, test, vi } from 'vitest';
import { Channel } from '../../../client/worker/channel';

/** A channel whose feed shows a frame counter, on a clock that moves a frame at a time. */
function open(feed = {}) {
  const world = { frame: 0, time: 0 };
  const sent = [];
  const look = vi.fn((query) => ({ frame: world.frame, fixed: Uint8Array.of(1, 2), ...query }));
  const channel = new Channel(
    { look, ...feed },
    (message) => sent.push(message),
    () => world.time,
  );
  const play = (frames, afterEach = () => {}) => {
    for (let count = 0; count < frames; count++) {
      world.frame++;
      world.time += 1000 / 60;
      channel.follow('frame');
      afterEach();
    }
  };
  channel.receive({ type: 'query', query: {} });
  return { channel, sent, look, play, world, drawn: () => channel.receive({ type: 'drawn' }) };
}

describe('a page that falls behind', () => {
  test('is sent three frames, and the rest are never even made', () => {
    const { sent, look, play } = open({ everyFrame: true });
    play(100);
    expect(sent.map(({ changed }) => changed.frame)).toEqual([0, 1, 2]);
    expect(look).toHaveBeenCalledTimes(3);
  });

  test('gets the newest frame as soon as it has room', () => {
    const { sent, play, drawn } = open({ everyFrame: true });
    play(100);
    drawn();
    expect(sent.at(-1).changed.frame).toBe(100);
  });

  test('still sees where the game stopped', () => {
    const { channel, sent, play, drawn } = open();
    play(3);
    channel.follow('stopped');
    expect(sent).toHaveLength(1);
    drawn();
    expect(sent.at(-1).changed.frame).toBe(3);
  });
});

function countViews(roundTripFrames) {
  const { sent, play, drawn, world } = open();
  let answered = 0;
  play(600, () => {
    if (answered < sent.length && world.frame - sent.at(-1).changed.frame >= roundTripFrames) {
      answered++;
      drawn();
    }
  });
  return sent.length;
}

test('a viewer of tables gets about ten views a second, and fewer when its page is slow', () => {
  expect(countViews(0)).toBeGreaterThan(80);
  expect(countViews(0)).toBeLessThanOrEqual(101);
  expect(countViews(4)).toBeLessThan(25);
  expect(countViews(30)).toBeGreaterThanOrEqual(10);
});

test('only what changed is sent', () => {
  const { channel, sent, drawn } = open();
  const ask = (query) => {
    drawn();
    channel.receive({ type: 'query', query });
    return sent.at(-1);
  };
  expect(ask({ extra: 1 })).toEqual({
    type: 'view',
    changed: { extra: 1 },
    kept: ['frame', 'fixed'],
  });
  expect(ask({})).toEqual({ type: 'view', changed: {}, kept: ['frame', 'fixed'] });
  ask({});
  expect(sent).toHaveLength(3);
});

test('a stream is sent even when it repeats itself', () => {
  const { sent, play } = open({ everyFrame: true, streams: ['fixed'] });
  play(1);
  expect(Object.keys(sent[1].changed)).toEqual(['frame', 'fixed']);
});

test('a feed that throws is reported, and does not end the game', () => {
  const { channel, sent, look, drawn } = open();
  drawn();
  look.mockImplementationOnce(() => {
    throw new Error('no such bank');
  });
  channel.follow('stopped');
  channel.follow('stopped');
  expect(sent.slice(1)).toMatchObject([
    { type: 'failed', error: 'no such bank' },
    { type: 'view', kept: [] },
  ]);
});

test('calls are answered, with their result or their error', async () => {
  const { channel, sent } = open({ calls: { add: (first, second) => first + second } });
  channel.receive({ type: 'call', id: 1, method: 'add', parameters: [2, 3] });
  channel.receive({ type: 'call', id: 2, method: 'subtract', parameters: [] });
  await vi.waitFor(() => expect(sent).toHaveLength(3));
  expect(sent).toContainEqual({ type: 'reply', id: 1, result: 5 });
  expect(sent).toContainEqual({ type: 'reply', id: 2, error: 'There is no call named subtract.' });
});
