/** Seeded fuzzers for the files that the cores read. VBLANK_FUZZ_RUNS lengthens them. */
import { createHash } from 'node:crypto';
import { runInNewContext } from 'node:vm';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { consoleOfRom, createMachine } from '../../emulator/create-machine';
import { RomError } from '../../emulator/machine';
import { loadNamedFields, namedFieldsOf } from '../../emulator/named-fields';
import { toRgba } from '../../emulator/picture';
import { encodeSaveState, loadSaveState, SaveStateError } from '../../emulator/save-state';
import { takeSnapshot } from '../../emulator/snapshot';
import { CLOCK_RANGE } from '../../emulator/state';
import { fuzzRuns, junk } from './fuzz';
import { KIB, makeHeader } from './nes/programs';
import { randomProgram } from './nes/random-program';

const seeds = fc.noBias(fc.nat());
const bytes = fc.noBias(fc.nat(255));

/** Runs and looks at a machine. A hang fails the test, where it would otherwise stop them all. */
function exercise(machine) {
  const work = () => {
    machine.run();
    machine.run();
    machine.sound();
    toRgba(machine.picture());
    machine.chips();
    machine.battery();
    machine.graphics.sprites();
    machine.graphics.inspectPixel(100, 100);
  };
  runInNewContext('work()', { work }, { timeout: 30_000 });
}

function runsOrIsRefused(file, name) {
  let machine;
  try {
    machine = createMachine(file, { console: consoleOfRom(file, name), powerOn: 'random' });
  } catch (error) {
    expect(error).toBeInstanceOf(RomError);
    return;
  }
  exercise(machine);
  expect(machine.frame).toBe(2);
}

describe('ROM files', () => {
  const small = fc.nat(4);
  const mostlyZero = fc.oneof({ arbitrary: fc.constant(0), weight: 3 }, bytes);
  const nesHeaders = fc
    .tuple(
      fc.oneof(small, fc.nat(80)),
      fc.oneof(small, fc.nat(80)),
      fc.constantFrom(0, 1, 2, 3, 4, 5, 7, 11, 30, 34, 66),
      bytes,
      fc.array(mostlyZero, { minLength: 8, maxLength: 8 }),
      fc.constantFrom(0, 0, 0x0f, 0xf0, 0xff),
    )
    .map(([program, chr, mapper, flags, [eighth, ninth, ...rest], exponents]) => [
      ...Buffer.from('NES\x1a'),
      program,
      chr,
      ((mapper & 15) << 4) | (flags & 15),
      (mapper & 0xf0) | (flags >> 4),
      eighth & 0xf0,
      (ninth & 1) | exponents,
      ...rest,
    ]);

  test('any iNES header runs or is refused', () => {
    const lengths = fc.oneof(fc.nat(20), fc.constant(120 * KIB), fc.constant(100 * KIB));
    const property = fc.property(nesHeaders, lengths, seeds, (header, length, seed) => {
      const file = junk(seed, length);
      file.set(header.slice(0, length));
      runsOrIsRefused(file, 'game.nes');
    });
    fc.assert(property, fuzzRuns(1, 60));
  });

  test('a Master System ROM of any length runs or is refused', () => {
    const lengths = fc
      .tuple(fc.nat(9), fc.constantFrom(0, 1, 511, 512, 513, 8191))
      .map(([chips, rest]) => chips * 8 * KIB + rest);
    const marks = fc.subarray([
      [0x7ff0, Buffer.from('TMR SEGA')],
      [0x81f0, Buffer.from('TMR SEGA')],
      [0x7fe6, [0x01, 0x00, 0xff, 0xff]],
    ]);
    const property = fc.property(lengths, marks, seeds, (length, chosen, seed) => {
      const file = junk(seed, Math.max(length, 0x8200));
      chosen.forEach(([offset, mark]) => file.set(mark, offset));
      runsOrIsRefused(file.subarray(0, length), 'game.sms');
    });
    fc.assert(property, fuzzRuns(2, 10));
  });

  test('a NES ROM of 16 MiB runs, and a larger one is refused by the limit', () => {
    const romOf = (banks) => {
      const file = new Uint8Array(16 + banks * 16 * KIB);
      file.set(makeHeader({ mapper: 2, romSize: (banks & 0xff) * 16 * KIB, submapper: 0 }));
      file[9] = banks >> 8;
      return file;
    };
    const largest = createMachine(romOf(1024));
    largest.poke('rom', 16 * KIB * KIB - 1, 0x5a);
    exercise(largest);
    expect(largest.peek('cpu', 0xffff)).toBe(0x5a);
    expect(() => createMachine(romOf(1025))).toThrow(/the limit of 16 MiB of ROM/);
  });
});

describe.each([
  ['NES', randomProgram(1)],
  ['Master System', junk(1, 48 * KIB).map((byte) => (byte === 0x76 ? 0xd3 : byte))],
])('save states of the %s', (_, rom) => {
  const owner = { romHash: '', game: 'game' };
  const machine = createMachine(rom, { powerOn: 'random' });
  machine.run();
  machine.run(machine.cycle + 9000);
  const state = Buffer.from(encodeSaveState(machine, owner));
  const content = inflateRawSync(state.subarray(44));
  const indexEnd = 4 + content.readUInt32LE(0);
  const index = JSON.parse(content.subarray(4, indexEnd).toString());
  const arrays = content.subarray(indexEnd);

  /** A file with a true checksum, as docs/compatibility.md lays it out. */
  function sealed(changedIndex, changedArrays = arrays) {
    const text = Buffer.from(JSON.stringify(changedIndex));
    const length = Buffer.from(Uint32Array.of(text.length).buffer);
    const body = deflateRawSync(Buffer.concat([length, text, changedArrays]), { level: 1 });
    return Buffer.concat([state.subarray(0, 12), createHash('sha256').update(body).digest(), body]);
  }

  const withFields = (fields) => sealed({ ...index, fields: { ...index.fields, ...fields } });

  function loadsOrIsRefused(file) {
    const before = takeSnapshot(machine);
    try {
      loadSaveState(machine, owner, file);
    } catch (error) {
      expect(error).toBeInstanceOf(SaveStateError);
      expect(Buffer.compare(takeSnapshot(machine), before)).toBe(0);
      return 'refused';
    }
    exercise(machine);
    return 'loaded';
  }

  const values = fc.oneof(
    fc.constantFrom(0, -1, 999, 2 ** 19, -(2 ** 19), 2 ** 31 - 1, -(2 ** 31), 'NaN', '1e300'),
    fc.integer({ min: -300, max: 70_000 }),
    fc.jsonValue({ maxDepth: 1 }),
  );

  test('a changed byte or a cut is refused', () => {
    const offsets = fc.noBias(fc.nat(state.length - 1));
    const property = fc.property(offsets, fc.nat(7), fc.boolean(), (offset, bit, isCut) => {
      const changed = state.with(offset, state[offset] ^ (1 << bit));
      expect(loadsOrIsRefused(isCut ? state.subarray(0, offset) : changed)).toBe('refused');
    });
    fc.assert(property, fuzzRuns(3, 20));
  });

  test('nonsense under a true checksum is refused, or runs', () => {
    const names = fc.constantFrom(...Object.keys(index.fields));
    const arrayFields = fc.constantFrom(...Object.values(index.fields).filter(Array.isArray));
    const files = fc.oneof(
      fc.dictionary(names, values, { minKeys: 1, maxKeys: 4 }).map(withFields),
      fc
        .dictionary(fc.constantFrom(...Object.keys(index)), values, { maxKeys: 1 })
        .map((changes) => sealed({ ...index, ...changes })),
      fc
        .tuple(arrayFields, seeds)
        .map(([[start, length], seed]) =>
          sealed(index, Buffer.from(arrays).fill(junk(seed, length), start, start + length)),
        ),
    );
    fc.assert(
      fc.property(files, (file) => void loadsOrIsRefused(file)),
      fuzzRuns(4, 15),
    );
  });

  test.each(
    Object.entries({
      epoch: 'NaN',
      'cpu.pc': -1,
      'cpu.dataBus': 999,
      'cpu.clock': 2 ** 31 - 1,
      'ppu.clock': 2 ** 31 - 1,
      'ppu.line': 999,
      'ppu.readBuffer': -1,
      'memory.ram': [2 ** 30, 16],
      'ppu.renderer.sprites.loaded': -1,
      'apu.firstPulse.period': -1,
      'apu.triangle.nextStep': -(2 ** 31),
      'apu.noise.tap': 999,
      'vdp.line': -(2 ** 31),
      'vdp.lineStart': -(2 ** 31),
      'vdp.frameEnd': -(2 ** 31),
      'vdp.lineCounter': -1,
      'vdp.scrollY': -(2 ** 20),
    }).filter(([name]) => name in index.fields),
  )('%s cannot be %s', (name, value) => {
    expect(loadsOrIsRefused(withFields({ [name]: value }))).toBe('refused');
  });

  test('the latest clock that a state may hold still leads to the end of a frame', () => {
    const late = createMachine(rom);
    loadSaveState(late, owner, withFields({ 'cpu.clock': CLOCK_RANGE[1] }));
    expect([late.run(), late.run()]).toEqual(['frame', 'frame']);
  });

  test('no state that the console reaches is taken for damage', () => {
    const property = fc.property(seeds, (seed) => {
      const options = { powerOn: 'random', seed, region: seed & 1 ? 'pal' : 'ntsc' };
      const [running, copy] = [createMachine(rom, options), createMachine(rom, options)];
      for (const length of junk(seed, 20)) {
        running.run(running.cycle + 1 + 50 * length);
        loadNamedFields(copy, namedFieldsOf(running));
        expect(copy.cycle).toBe(running.cycle);
      }
    });
    fc.assert(property, fuzzRuns(5, 3));
  });
});
