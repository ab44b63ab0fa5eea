import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { idleConsole, LINE, runFrames, runTo, setVdp } from './console';
import { colorsAt, rgbAt, scene, setCell, setSprites } from './scene';

const BACKDROP = 31;

function drawn(registers, arrange, options = {}) {
  const machine = scene(registers, options);
  arrange(machine);
  runFrames(machine, 2);
  return machine;
}

describe('the background', () => {
  test.each([
    ['as it is', 0x0002, 8, 16, 2],
    ['flipped in X', 0x0202, 15, 16, 2],
    ['flipped in Y', 0x0402, 8, 23, 2],
    ['in the second palette', 0x0802, 8, 16, 18],
  ])('shows a tile %s', (_, entry, x, y, color) => {
    const machine = drawn({}, (machine) => setCell(machine, 1, 2, entry));
    expect(colorsAt(machine, x, y)).toEqual([color]);
    expect(colorsAt(machine, 12, 20)).toEqual([color - 2]);
  });

  test('scrolls right and up, uncovers the backdrop, and wraps at 224 lines', () => {
    const machine = drawn({ 8: 3, 9: 220 }, (machine) => setCell(machine, 0, 0, 2));
    expect(colorsAt(machine, 0, 4, 5)).toEqual([BACKDROP, BACKDROP, BACKDROP, 2, 0]);
  });

  test('can keep the top lines and right columns still, and hide the left column', () => {
    const machine = drawn({ 0: 0xe6, 8: 8, 9: 8 }, (machine) => {
      setCell(machine, 2, 1, 2);
      setCell(machine, 2, 3, 2);
      setCell(machine, 23, 3, 2);
    });
    expect(colorsAt(machine, 16, 0)).toEqual([2]);
    expect(colorsAt(machine, 24, 16)).toEqual([2]);
    expect(colorsAt(machine, 192, 24)).toEqual([2]);
    expect(colorsAt(machine, 7, 50, 2)).toEqual([BACKDROP, 0]);
  });

  test.each([
    [0x50, 224],
    [0x48, 240],
  ])('with R1 = %i has %i lines and a taller map', (mode, height) => {
    const arrange = (machine) => setCell(machine, 0, 31, 2, 0x3700);
    const machine = drawn({ 1: mode, 9: 248 - (height - 1) }, arrange, { region: 'pal' });
    expect(machine.picture().height).toBe(height);
    expect(machine.beam().scanline).toBe(height);
    expect(colorsAt(machine, 0, height - 1, 2)).toEqual([2, 0]);
  });

  test('is only the backdrop with the display off', () => {
    const machine = drawn({ 1: 0 }, (machine) => setCell(machine, 0, 0, 1));
    expect(colorsAt(machine, 0, 0)).toEqual([BACKDROP]);
  });
});

describe('sprites', () => {
  test('let the lower number win, and show through only at colour 0 of a priority tile', () => {
    const machine = drawn({}, (machine) => {
      setSprites(machine, [
        [7, 8, 2],
        [6, 8, 1],
      ]);
      setCell(machine, 1, 1, 0x1002);
    });
    expect(colorsAt(machine, 5, 8, 5)).toEqual([0, 17, 18, 2, 17]);
  });

  test('are cut at both edges, and come in from the top', () => {
    const machine = drawn({ 0: 0x0e }, (machine) => setSprites(machine, [[2, -6, 1]]));
    expect(colorsAt(machine, 0, 1, 3)).toEqual([17, 17, 0]);
    expect(colorsAt(machine, 255, 0)).toEqual([0]);
    expect(colorsAt(machine, 0, 2)).toEqual([0]);
    const right = drawn({}, (machine) => setSprites(machine, [[254, 10, 1]]));
    expect(colorsAt(right, 253, 17, 4)).toEqual([0, 17, 17, 0]);
  });

  test('can be two tiles high and doubled', () => {
    const machine = drawn({ 1: 0x43 }, (machine) => setSprites(machine, [[20, 30, 1]]));
    expect(colorsAt(machine, 20, 45)).toEqual([0]);
    expect(colorsAt(machine, 35, 61, 2)).toEqual([17, 0]);
  });

  test('stop at eight on a line', () => {
    const nine = Array.from({ length: 9 }, (_, index) => [index * 8, 50, 1]);
    const machine = drawn({}, (machine) => setSprites(machine, nine));
    expect(colorsAt(machine, 63, 50, 2)).toEqual([17, 0]);
  });
});

describe('a change in the middle of a line', () => {
  /** Pixel 100 is drawn on dot 135, which is 90 T-states into the line. */
  function changedAtPixel100(change) {
    const machine = drawn({}, () => {});
    runTo(machine, machine.cycle + (70 + 50) * LINE + 88);
    expect(machine.beam()).toEqual({ scanline: 50, dot: 132 });
    change(machine);
    return machine;
  }

  test.each([
    ['the palette', (machine) => machine.poke('palette', 0, 1)],
    ['a tile', (machine) => machine.poke('vram', 2 * 4, 0xff)],
    ['the map', (machine) => setCell(machine, 12, 6, 1)],
  ])('to %s shows from that pixel on', (_, change) => {
    const machine = changedAtPixel100(change);
    machine.run();
    expect(colorsAt(machine, 96, 50, 4)).toEqual([0, 0, 1, 1]);
  });

  test('leaves the previous frame beyond the beam, in its own colours', () => {
    const machine = changedAtPixel100((machine) => machine.poke('palette', 0, 9));
    runTo(machine, machine.cycle + LINE);
    expect(colorsAt(machine, 97, 51, 2)).toEqual([9, 0]);
  });
});

test('a finished frame keeps its colours when the palette changes in the vertical blank', () => {
  const machine = drawn({}, () => {});
  machine.poke('palette', 0, 9);
  expect(colorsAt(machine, 0, 0)).toEqual([0]);
});

test('the renderer and the pixel inspector, which shares no code with it, agree on junk', () => {
  const byte = fc.integer({ min: 0, max: 255 });
  const settings = fc.array(fc.tuple(byte, byte, byte, byte, byte, byte, byte, byte), {
    minLength: 2,
    maxLength: 2,
  });
  const property = fc.property(fc.integer(), settings, (seed, frames) => {
    const machine = idleConsole({ powerOn: 'random', seed, region: 'pal' });
    for (const [mode0, mode1, names, sprites, tiles, x, y, junk] of frames) {
      setVdp(machine, {
        0: mode0 | 4,
        1: mode1 | 0x40,
        2: names,
        5: sprites,
        6: tiles,
        8: x,
        9: y,
      });
      for (let address = junk; address < 0x4000; address += 251) {
        machine.poke('vram', address, address);
      }
      runFrames(machine, 2);
      const picture = machine.picture();
      for (let index = junk; index < 256 * picture.height; index += 19) {
        const { paletteIndex } = machine.graphics.inspectPixel(index & 255, index >> 8);
        const { color } = machine.graphics.palette()[paletteIndex];
        if (rgbAt(picture, index & 255, index >> 8) !== color) {
          expect.fail(`Pixel ${index & 255}, ${index >> 8} is not entry ${paletteIndex}`);
        }
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
