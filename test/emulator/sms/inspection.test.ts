import { describe, expect, test } from 'vitest';
import { TileFlag } from '../../../emulator/graphics';
import { offsetOf } from '../../../hardware/memory';
import { junk } from '../fuzz';
import { idleConsole, LINE, out, placeName, pokeAll, runFrames, runTo, setVdp } from './console';
import { colorsAt, NAME_TABLE, scene, setCell, setSprites, SPRITE_TABLE } from './scene';

describe('the tilemap', () => {
  test('decodes each cell', () => {
    const machine = scene();
    setCell(machine, 1, 1, 0x1b05);
    const { tiles, paletteStarts, flags, addresses, attributeAddresses, rows } =
      machine.graphics.tilemap();
    expect([rows, tiles[33], paletteStarts[33]]).toEqual([28, 0x105, 16]);
    expect(flags[33]).toBe(TileFlag.FlipX | TileFlag.Priority);
    expect([addresses[33], attributeAddresses[33]]).toEqual([NAME_TABLE + 66, NAME_TABLE + 67]);
  });

  test('has a window for each part of a split screen', () => {
    const machine = scene({ 0: 0x46, 8: 16, 9: 200 });
    runTo(machine, (262 + 99) * LINE + 100);
    setVdp(machine, { 8: 32 });
    machine.run();
    expect(machine.graphics.tilemap().windows).toEqual([
      { firstLine: 0, x: 0, y: 200, width: 256, height: 16 },
      { firstLine: 16, x: 240, y: 216, width: 256, height: 84 },
      { firstLine: 100, x: 224, y: 76, width: 256, height: 92 },
    ]);
  });
});

test('sprites say where they are, which are dropped, and where the list ends', () => {
  const machine = scene({ 1: 0x42 });
  setSprites(machine, [...Array(8).fill([0, -4, 0]), [50, 10, 7]]);
  const sprites = machine.graphics.sprites();
  expect(sprites[0]).toMatchObject({ y: -4, visible: true, droppedLines: [] });
  expect(sprites[8]).toMatchObject({ x: 50, y: 10, height: 16, tiles: [6, 7] });
  expect(sprites[8].droppedLines).toEqual([10, 11]);
  expect(sprites[8].fields.map(({ place }) => offsetOf(place) - SPRITE_TABLE)).toEqual([
    8, 144, 145,
  ]);
  expect(sprites[10].visible).toBe(false);
});

test('a pixel is traced by what its line was drawn with, whatever has changed since', () => {
  const machine = scene({ 8: 4 });
  setCell(machine, 2, 1, 0x0402);
  setSprites(machine, [[100, 50, 1]]);
  runFrames(machine, 2);
  setVdp(machine, { 8: 0 });
  setSprites(machine, []);
  machine.poke('palette', 2, 0x3f);
  const { graphics } = machine;
  const tile = graphics.inspectPixel(20, 15);
  expect(tile).toMatchObject({ layer: 'background', paletteIndex: 2, paletteEntry: { value: 2 } });
  expect([tile.tile.place, tile.entry[0].place].map(placeName)).toEqual([
    'vram $0040',
    'vram $3844',
  ]);
  expect(graphics.inspectPixel(101, 52)).toMatchObject({ layer: 'sprite', sprite: 0 });
  expect(graphics.inspectPixel(3, 0)).toMatchObject({ layer: 'backdrop', paletteIndex: 31 });
});

describe('what is shown', () => {
  function shownBytes(machine) {
    const shown = { tile: [], map: [], sprite: [], palette: [] };
    runFrames(machine, 2);
    machine.graphics.visitShown((place, length, role) => {
      shown[role].push(...Array.from({ length }, (_, offset) => offsetOf(place) + offset));
    });
    return shown;
  }

  test('is the visible cells and sprites, their tiles, and only the colours that those use', () => {
    const machine = scene();
    setCell(machine, 0, 24, 3);
    setSprites(machine, [
      [0, 20, 2],
      [0, 200, 1],
    ]);
    const { tile, map, sprite, palette } = shownBytes(machine);
    expect(map).toEqual(Array.from({ length: 24 * 64 }, (_, offset) => NAME_TABLE + offset));
    expect(tile.filter((address) => address % 32 === 0)).toEqual([0, 64]);
    expect(sprite.map((address) => address - SPRITE_TABLE)).toEqual([0, 1, 2, 128, 129]);
    expect(palette).toEqual([0, 18, 31]);
  });

  test('follows the scroll, and leaves out a masked column', () => {
    const { map } = shownBytes(scene({ 0: 0x26, 8: 16, 9: 4 }));
    expect(map).toHaveLength(25 * 62);
    expect(map).not.toContain(NAME_TABLE + 30 * 2);
  });

  test('is nothing with the display off', () => {
    expect(Object.values(shownBytes(scene({ 1: 0 }))).flat()).toEqual([]);
  });
});

test('the sprite table is a view that follows R5', () => {
  const machine = idleConsole();
  setVdp(machine, { 5: 0x41 });
  machine.poke('oam', 3, 9);
  expect(placeName(machine.resolve('oam', 3))).toBe('vram $2003');
  expect([machine.peek('vram', 0x2003), machine.peek('oam', 3)]).toEqual([9, 9]);
  expect(placeName(machine.resolve('vram', 0x4000))).toBe('nowhere');
});

test('the chips are decoded, and can be edited', () => {
  const machine = idleConsole();
  const field = (role, name) =>
    machine
      .chips()
      .find((chip) => chip.role === role)
      .fields.flatMap((parent) => [parent, ...(parent.children ?? [])])
      .find((candidate) => candidate.name === name);
  out(machine, 0x7f, 0x8e, 0x0f, 0x93);
  expect(field('sound', 'Tone 0').meaning).toBe('440 Hz, -6 dB');
  expect(field('video', 'R2 name table').meaning).toBe('$3800');
  field('video', 'Sprite size').set(1);
  expect(field('video', 'R1 mode control 2').value).toBe(0x82);
  field('mapper', 'Control').set(0x0c);
  expect(placeName(machine.resolve('cpu', 0x8000))).toBe('save $4000');
});

test('every register and flag holds what it is given, and halves are part of their pairs', () => {
  const machine = idleConsole();
  const { registers, flags } = machine.description;
  for (const name of [...registers.map(({ name }) => name), ...flags]) {
    machine.setRegister(name, 1);
    expect(machine.getRegister(name), name).toBe(1);
  }
  machine.setRegister('ix', 0x1234);
  expect([machine.getRegister('ixh'), machine.getRegister('ixl')]).toEqual([0x12, 0x34]);
  expect(() => machine.getRegister('x')).toThrow('The Z80 has no register or flag called "x".');
});

test.each([
  ['the display', { 1: 0x00 }],
  ['the name table', { 2: 0xf1 }],
  ['the lock on the right columns', { 0: 0x86 }],
])('a pixel is traced through a change of %s within its line', (_, registers) => {
  const machine = scene({ 9: 40 });
  pokeAll(machine, 'vram', 0, junk(1, SPRITE_TABLE));
  runTo(machine, (262 + 100) * LINE + 100);
  setVdp(machine, registers);
  machine.run();
  const drawn = colorsAt(machine, 0, 100, 256);
  expect(drawn.map((_, x) => machine.graphics.inspectPixel(x, 100).paletteIndex)).toEqual(drawn);
});
