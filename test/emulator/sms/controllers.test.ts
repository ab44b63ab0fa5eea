import { expect, test } from 'vitest';
import { buttons, idleConsole, out, peekAll } from './console';

const pads = (machine) => peekAll(machine, 'io', 0xdc, 2);

test.each([
  [1, ['up', '2'], 0xde, 0xff],
  [1, ['down', 'left', 'right', '1'], 0xe1, 0xff],
  [2, ['up', 'left', '2'], 0xbf, 0xf6],
  [2, ['down', 'right', '1'], 0x7f, 0xf9],
  [1, ['reset'], 0xff, 0xef],
  [1, ['pause'], 0xff, 0xff],
])('player %i holding %j reads as %i and %i', (player, held, first, second) => {
  const machine = idleConsole();
  machine.hold(player, buttons(...held));
  expect(pads(machine)).toEqual([first, second]);
  expect(peekAll(machine, 'io', 0xc0, 2)).toEqual([first, second]);
});

test('output pins read back, which tells a game that the console is an export one', () => {
  const machine = idleConsole();
  out(machine, 0x3f, 0xf5);
  expect(pads(machine)).toEqual([0xff, 0xff]);
  out(machine, 0x3f, 0x55);
  expect(pads(machine)).toEqual([0xff, 0x3f]);
  out(machine, 0x3f, 0xaa);
  expect(pads(machine)).toEqual([0xdf, 0xf7]);
});

test('with the I/O chip off, no button is seen', () => {
  const machine = idleConsole();
  machine.hold(1, buttons('up', 'reset'));
  out(machine, 0x3e, 0xaf);
  expect(pads(machine)).toEqual([0xff, 0xff]);
});
