import { describe, expect, test } from 'vitest';
import { TileFlag } from '../../../emulator/graphics';
import { Nes } from '../../../emulator/nes/nes';
import { restoreSnapshot, takeSnapshot } from '../../../emulator/snapshot';
import { memoryOf, offsetOf, placeOf } from '../../../hardware/memory';
import { nesColors } from '../../../hardware/nes/palette';
import { junk } from '../fuzz';
import { KIB, makeRom, record, runFrames, step } from './programs';

const [BLACK, RED, GREEN, BLUE] = [0x0f, 0x16, 0x2a, 0x12];

function fill(nes, space, address, bytes) {
  bytes.forEach((byte, index) => nes.poke(space, address + index, byte));
}

/** Tile 1 is solid colour 1, at column 4 of row 2. Tile 2 is colour 2 in its left half. */
function scene(sprites, source = 'show $1e') {
  const nes = new Nes(makeRom(`warmUp\n ${source}`, { flags: 1 }).rom);
  fill(nes, 'vram', 0x10, Array(8).fill(0xff));
  fill(nes, 'vram', 0x28, Array(8).fill(0xf0));
  fill(nes, 'vram', 0x2044, [1]);
  fill(nes, 'vram', 0x23c1, [0b0001_0000]);
  fill(nes, 'palette', 0, [BLACK, 0, 0, 0, 0, RED]);
  fill(nes, 'palette', 0x12, [GREEN, 0, BLACK, 0, BLUE]);
  fill(nes, 'oam', 0, Array(256).fill(0xff));
  fill(nes, 'oam', 0, sprites.flat());
  return runFrames(nes, 3);
}

function row(nes, y, x, length) {
  return [...nes.picture().pixels.subarray(256 * y + x, 256 * y + x + length)];
}

describe('the picture', () => {
  test('a sprite shows in front, flipped, or behind and hiding later sprites', () => {
    const across = (...sprites) => row(scene(sprites), 16, 30, 8);
    expect(across([15, 2, 0x00, 30])).toEqual([GREEN, GREEN, GREEN, GREEN, RED, RED, RED, RED]);
    expect(across([15, 2, 0x41, 30])).toEqual([BLACK, BLACK, RED, RED, BLUE, BLUE, BLUE, BLUE]);
    expect(across([15, 2, 0x20, 30], [15, 2, 1, 31])).toEqual([
      GREEN,
      GREEN,
      RED,
      RED,
      BLUE,
      RED,
      RED,
      RED,
    ]);
  });

  test('colours are the palette’s, dimmed by emphasis, which PAL wires differently', () => {
    const rgb = (word) => [word & 0xff, (word >> 8) & 0xff, (word >> 16) & 0xff];
    const { colors } = scene([]).picture();
    expect(Buffer.from(rgb(colors[RED])).readUIntBE(0, 3)).toBe(nesColors[RED]);
    const strongest = (color) => color.indexOf(Math.max(...color));
    expect([RED, GREEN, BLUE].map((value) => strongest(rgb(colors[value])))).toEqual([0, 1, 2]);
    for (const [region, channel] of [
      ['ntsc', 0],
      ['pal', 1],
    ]) {
      const nes = new Nes(makeRom('warmUp\n show $20').rom, { region });
      const picture = runFrames(nes, 3).picture();
      expect(strongest(rgb(picture.colors[picture.pixels[0]]))).toBe(channel);
    }
  });

  test('stopped in mid-frame, it is new up to the beam and old beyond', () => {
    const nes = scene([]);
    nes.poke('palette', 0, BLUE);
    nes.run(nes.cycle + 15_000);
    const { scanline, dot } = nes.beam();
    const drawn = 256 * scanline + Math.min(256, Math.max(0, dot - 1));
    expect([...nes.picture().pixels.subarray(drawn - 1, drawn + 1)]).toEqual([BLUE, BLACK]);
  });
});

test('sprite 0 hit is reported in its step, with its dot', () => {
  const nes = scene([[17, 2, 0, 30]]);
  const calls = record(nes, ['event']);
  let before;
  while (calls.length === 0) {
    before = nes.beam();
    step(nes);
  }
  expect(calls[0].args).toEqual(['sprite-zero-hit', 18, 33]);
  expect([before.scanline, before.dot <= 33, nes.beam().dot > 33]).toEqual([18, true, true]);
  runFrames(nes, 2);
  expect(calls).toHaveLength(2);
});

test('the overflow flag rises a dot after the search finds a ninth sprite', () => {
  const flagsByDot = new Map();
  // Each frame without rendering moves the dots that the CPU's steps end on.
  for (const wait of ['', 'waitForBlank']) {
    const nes = scene(Array(9).fill([99, 0, 0, 0]), `${wait}\n show $1e`);
    for (let frame = 0; frame < 6; frame++) {
      nes.run(nes.cycle + (20 + 99) * 113);
      for (; nes.beam().scanline < 100; step(nes)) {
        flagsByDot.set(341 * nes.beam().scanline + nes.beam().dot, nes.peek('cpu', 0x2002) & 0x20);
      }
      nes.run();
    }
  }
  expect([131, 132].map((dot) => flagsByDot.get(341 * 99 + dot))).toEqual([0, 0x20]);
});

test('sprites are listed with the lines that the limit drops', () => {
  const sprites = scene([...Array(8).fill([20, 1, 0, 0]), [25, 2, 0xe1, 9]]).graphics.sprites();
  expect(sprites[8]).toMatchObject({
    x: 9,
    y: 26,
    width: 8,
    height: 8,
    tiles: [2],
    paletteStart: 0x14,
    visible: true,
    flags: TileFlag.FlipX | TileFlag.FlipY | TileFlag.Priority,
    droppedLines: [26, 27, 28],
  });
  expect(sprites[8].fields[3]).toEqual({ name: 'X', place: placeOf('oam', 35), value: 9 });
  expect(sprites[9].visible).toBe(false);
  const tall = scene([[0, 5, 0, 0]], 'store $2000, $20').graphics.sprites()[0];
  expect(tall).toMatchObject({ height: 16, tiles: [260, 261] });
});

test('the tilemap has every table, and a window for each part of a split', () => {
  const source = `show $1e
    loop: store $2005, 0
    - bit $2002
    bvs -
    sta $2005
    - bit $2002
    bvc -
    store $2005, 77
    waitForBlank
    jmp loop`;
  const map = runFrames(scene([[17, 2, 0, 30]], source), 1).graphics.tilemap();
  const cell = (30 + 2) * 64 + 4;
  expect(map).toMatchObject({ columns: 64, rows: 60, layout: 'Vertical mirroring' });
  expect([map.tiles[cell], map.paletteStarts[cell]]).toEqual([1, 4]);
  expect([map.addresses[cell], map.attributeAddresses[cell]]).toEqual([0x2844, 0x2bc1]);
  expect(map.windows).toEqual([
    { firstLine: 0, x: 0, y: 0, width: 256, height: 19 },
    { firstLine: 19, x: 77, y: 19, width: 256, height: 221 },
  ]);
});

describe('a pixel is traced to what drew it', () => {
  test('even after the next frame’s sprites have been copied in', () => {
    const nes = scene([[15, 2, 0, 30]]);
    nes.poke('oam', 3, 200);
    const { graphics } = nes;
    expect(graphics.inspectPixel(31, 17)).toMatchObject({
      layer: 'sprite',
      sprite: 0,
      paletteIndex: 0x12,
      tile: { index: 2, place: placeOf('chr', 0x21) },
    });
    expect(graphics.inspectPixel(36, 17)).toMatchObject({
      layer: 'background',
      paletteIndex: 5,
      paletteEntry: { value: RED },
      entry: [{ place: placeOf('nametable', 0x44) }, { place: placeOf('nametable', 0x3c1) }],
    });
    expect(graphics.inspectPixel(100, 100).layer).toBe('backdrop');
  });

  test.each([1, 2, 3])('everywhere in random scene %i, with banks and scroll', (seed) => {
    const source = `warmUp
      store $2000, ${seed * 0x19}
      store $2005, ${seed * 75}
      store $2005, ${seed * 83}
      store $2001, ${0x18 | (seed << 1)}`;
    const { rom } = makeRom(source, { mapper: 30, romSize: 32 * KIB, flags: seed & 1 });
    const nes = runFrames(new Nes(rom, { powerOn: 'random', seed }), 4);
    const { pixels } = nes.picture();
    const wrong = [];
    for (let index = 256; index < pixels.length; index += 13) {
      if (
        nes.graphics.inspectPixel(index & 0xff, index >> 8).paletteEntry.value !== pixels[index]
      ) {
        wrong.push(index);
      }
    }
    expect(wrong).toEqual([]);
  });
});

test('only the memory that decides the picture counts as shown', () => {
  const shown = (nes) => {
    const offsets = {};
    nes.graphics.visitShown((place, length, role) => {
      const bytes = Array.from({ length }, (_, index) => offsetOf(place) + index);
      (offsets[`${role} in ${memoryOf(place)}`] ??= []).push(...bytes);
    });
    return offsets;
  };
  expect(shown(scene([], 'show 0'))).toEqual({});
  const offsets = shown(scene([[15, 2, 1, 30]]));
  expect(offsets['palette in palette']).toEqual([0, 5, 0x16]);
  expect(offsets['attribute in nametable']).toEqual([0x3c1]);
  expect(offsets['map in nametable']).toHaveLength(960);
  expect(offsets['tile in chr']).toHaveLength(3 * 16);
  expect(offsets['sprite in oam']).toHaveLength(64 + 3);
});

describe('a pixel is traced through a change within its line', () => {
  const LINE = 100;
  const store = (address, value) => (nes) => nes.poke('cpu', address, value);
  const changes = {
    'the layers': [store(0x2001, 0x14)],
    'the pattern tables': [store(0x2000, 0x18)],
    'the fine scroll': [store(0x2005, 5), store(0x2005, 0)],
    'the address': [store(0x2006, 0x16), store(0x2006, 0x4d)],
    'a bank of tiles': [store(0x8000, 0), store(0x8001, 6)],
    'the mirroring': [store(0xa000, 1)],
  };

  test.each(Object.keys(changes))('of %s', (name) => {
    const source = 'warmUp\n store $2000, 1\n show $1e';
    const { rom } = makeRom(source, { mapper: 4, chrSize: 8 * KIB });
    rom.set(junk(1, 8 * KIB), rom.length - 8 * KIB);
    const nes = new Nes(rom);
    fill(nes, 'nametable', 0, junk(2, 2 * KIB));
    fill(nes, 'palette', 0, [...Array(32).keys()]);
    fill(
      nes,
      'oam',
      0,
      [40, 120, 200].flatMap((x) => [LINE - 2, x, 1, x]),
    );
    const start = takeSnapshot(runFrames(nes, 3));
    // From the fetches at the end of the line before, to near the end of the line.
    for (let dot = -80; dot < 240; dot += 61) {
      restoreSnapshot(nes, start);
      nes.run(nes.cycle + Math.floor(((21 + LINE) * 341 + dot) / 3));
      changes[name].forEach((change) => change(nes));
      nes.run();
      const traced = row(nes, LINE, 0, 256).map(
        (_, x) => nes.graphics.inspectPixel(x, LINE).paletteEntry.value,
      );
      expect(traced.join(), `near dot ${dot}`).toBe(row(nes, LINE, 0, 256).join());
    }
  });
});
