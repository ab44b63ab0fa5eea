import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatInput, InputError, InputPlayer, parseInput } from '../../emulator/input-script';
import { fuzzRuns } from './fuzz';

function played(text, console = 'nes') {
  const script = parseInput(text, console);
  const player = new InputPlayer(script);
  return Array.from({ length: script.frames }, () => {
    const calls = [];
    player.nextFrame({
      hold: (_, buttons) => calls.push(buttons),
      reset: () => calls.push('reset'),
    });
    return calls;
  });
}

test('presses hold for their frames, and add up', () => {
  expect(played('vblank-input 1\n1-2 a\n2 right 2:b # both pads\n3 reset\n')).toEqual([
    [0, 0],
    [0x01, 0],
    [0x81, 0x02],
    ['reset', 0, 0],
  ]);
});

test('Reset is a button on the Master System', () => {
  expect(played('vblank-input 1\n0 reset 2 2:1', 'sms')).toEqual([[0xa0, 0x10]]);
});

test('case, commas, spacing and line ends do not matter', () => {
  expect(played('\r\nVBLANK-INPUT 1\r\n 0 - 1:\tA, Up + B\r\n')).toEqual(
    played('vblank-input 1\n0-1 a up b'),
  );
});

test('a script survives being written and read', () => {
  const text =
    'vblank-input 1\nregion pal\npower-on random\nseed 7\nframes 90\n3 reset\n5-9 start\n70 2:left\n';
  expect(formatInput(parseInput(text, 'nes'), 'nes')).toBe(text);
});

test.each([
  ['', /line 1: the file is empty/],
  ['10 a', /line 1: an input file begins with "vblank-input 1"/],
  ['vblank-input 2', /format 2, which needs a newer VBlank/],
  ['vblank-input 1\n\n5 pause', /line 3: there is no button "pause"; this console has a, b/],
  ['vblank-input 1\n9-5 a', /ends before it begins/],
  ['vblank-input 1\n1.5 a', /"1.5" is not a frame/],
  ['vblank-input 1\nregion secam', /region is ntsc or pal/],
])('%j is refused', (text, message) => {
  expect(() => parseInput(text, 'nes')).toThrow(message);
});

test('any text gives a script or an explanation', () => {
  const words = fc.constantFrom(
    '1',
    '99',
    '-',
    ':',
    '2:',
    'a',
    'reset',
    'seed',
    'frames',
    ' ',
    '\n',
    '#',
    '\u2028',
  );
  const texts = fc
    .array(fc.oneof(words, fc.string({ unit: 'binary' })))
    .map((parts) => parts.join(''));
  const property = fc.property(texts, (text) => {
    try {
      expect(Number.isInteger(parseInput(`vblank-input 1\n${text}`, 'nes').frames)).toBe(true);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, fuzzRuns(1, 1000));
});
