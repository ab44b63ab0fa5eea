import { describe, expect, test } from 'vitest';
import { MasterSystem } from '../../../emulator/sms/master-system';
import {
  boot,
  command,
  idleConsole,
  LINE,
  observer,
  out,
  peekAll,
  runFrames,
  runTo,
  setVdp,
} from './console';
import { colorsAt, scene, setCell, setSprites } from './scene';

/** Halts a console so that its steps of 4 T-states land on `cycle`, and runs it there. */
function stopAt(machine, cycle) {
  const lead = [[], [0x18, 0x00, 0xed, 0x47], [0x03], [0x06, 0x00]][(cycle - machine.cycle) % 4];
  [...lead, 0x76].forEach((byte, offset) => machine.poke('ram', 0x100 + offset, byte));
  machine.setRegister('pc', 0xc100);
  runTo(machine, cycle);
  expect(machine.cycle).toBe(cycle);
  return machine;
}

const status = (machine) => machine.peek('io', 0xbf) & 0xe0;

describe('the ports', () => {
  test('write and read video memory through a buffer, at an address that wraps', () => {
    const machine = boot(`
      ${command(0x7fff)}
      ld a,$11\n out ($be),a\n ld a,$22\n out ($80),a
      in a,($be)\n ld d,a
      ${command(0x3fff)}
      in a,($be)\n ld b,a\n in a,($be)\n ld c,a`);
    machine.run();
    expect(machine.peek('vram', 0)).toBe(0x22);
    expect([machine.getRegister('d'), machine.getRegister('bc')]).toEqual([0x22, 0x1122]);
  });

  test('write six bits of colour, and wrap at 32 entries', () => {
    const machine = idleConsole();
    out(machine, 0xbf, 31, 0xc0);
    out(machine, 0xbe, 0xff, 0x05);
    expect([machine.peek('palette', 31), machine.peek('palette', 0)]).toEqual([0x3f, 0x05]);
  });

  test('forget half a command when the status is read', () => {
    const machine = boot(`out ($bf),a\n in a,($bf)\n ${command(0x4010)}\n out ($be),a`);
    machine.run();
    expect(peekAll(machine, 'vram', 0x10, 1)).toEqual([0x40]);
  });
});

describe('the counters', () => {
  test.each([
    ['ntsc', 0x00, 262, 0xda, 0xd5],
    ['ntsc', 0x10, 262, 0xea, 0xe5],
    ['pal', 0x00, 313, 0xf2, 0xba],
    ['pal', 0x10, 313, 0x102, 0xca],
    ['pal', 0x08, 313, 0x10a, 0xd2],
  ])('V on %s with R1 = %i runs over %i lines', (region, mode, lines, last, resumed) => {
    const machine = idleConsole({ region });
    setVdp(machine, { 1: mode });
    const counts = Array.from({ length: lines }, (_, line) => {
      runTo(machine, (lines + line) * LINE);
      return machine.peek('io', 0x7e);
    });
    const range = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => (from + n) & 0xff);
    expect(counts).toEqual([...range(0, last), ...range(resumed, 0xff)]);
  });

  test.each([
    [0, 0xf4],
    [3, 0xf6],
    [16, 0x00],
    [212, 0x93],
    [213, 0xe9],
  ])('H is latched, %i T-states into a line, as %i when TH rises', (cycles, count) => {
    const machine = stopAt(idleConsole(), LINE + cycles);
    out(machine, 0x3f, 0xdd, 0xff);
    machine.run();
    expect(machine.peek('io', 0x7f)).toBe(count);
  });
});

describe('timing within a line', () => {
  test('the frame flag rises as line 193 starts, and stays until it is read', () => {
    expect(status(stopAt(scene(), 193 * LINE - 1))).toBe(0);
    const machine = stopAt(scene(), 193 * LINE);
    expect(status(machine)).toBe(0x80);
    runTo(machine, 300 * LINE);
    expect(status(machine)).toBe(0x80);
  });

  test.each([
    [0, 'halted'],
    [1, 'interrupt'],
  ])('%i T-states into its line, a line interrupt leaves the CPU %s', (cycles, next) => {
    const machine = idleConsole();
    setVdp(machine, { 10: 20 });
    stopAt(machine, (262 + 20) * LINE + cycles).setRegister('iff1', 1);
    expect(machine.nextStep).toBe(next);
  });

  test.each([
    [-2, 8],
    [-1, 0],
  ])('a write to R8 at T-state %i moves the line by %i', (cycles, x) => {
    const machine = scene();
    setCell(machine, 0, 1, 2);
    setVdp(stopAt(machine, 8 * LINE + cycles), { 8: 8 });
    machine.run();
    expect(colorsAt(machine, x, 8)).toEqual([2]);
  });

  test('a write to R9 waits for the next frame', () => {
    const machine = scene();
    setCell(machine, 0, 10, 2);
    setVdp(stopAt(machine, LINE), { 9: 8 });
    machine.run();
    expect(colorsAt(machine, 0, 80)).toEqual([2]);
    machine.run();
    expect(colorsAt(machine, 0, 72)).toEqual([2]);
  });

  function withSprites(count, x, y, tile, registers = {}) {
    const machine = scene(registers);
    setSprites(machine, Array(count).fill([x, y, tile]));
    return machine;
  }

  test('a collision shows when its pixel is drawn', () => {
    expect(status(stopAt(withSprites(2, 0x83, 40, 2), 40 * LINE + 110))).toBe(0);
    expect(status(stopAt(withSprites(2, 0x83, 40, 2), 40 * LINE + 111))).toBe(0x20);
  });

  test('sprites collide in the border, but not where they are clear or off the side', () => {
    const collides = (machine) => (status(stopAt(machine, 262 * LINE)) & 0x20) !== 0;
    expect(collides(withSprites(2, 50, 0xf5, 1))).toBe(true);
    expect(collides(withSprites(2, 50, 40, 0))).toBe(false);
    expect(collides(withSprites(2, 0, 40, 1, { 0: 0x0e }))).toBe(false);
    expect(collides(withSprites(2, 50, 40, 1, { 1: 0 }))).toBe(false);
  });

  test('a ninth sprite sets overflow as its line starts, even when blank', () => {
    expect(status(stopAt(withSprites(9, 0, 40, 0), 40 * LINE - 1))).toBe(0);
    expect(status(stopAt(withSprites(9, 0, 40, 0), 40 * LINE))).toBe(0x40);
    expect(status(stopAt(withSprites(8, 0, 40, 0), 50 * LINE))).toBe(0);
  });
});

test('the line counter interrupts every R10 + 1 lines, up to the first after the picture', () => {
  const machine = boot('im 1\n ei', { irq: 'in a,($bf)\n ei\n ret' });
  setVdp(machine, { 10: 63 });
  machine.run();
  const lines = [];
  machine.observe(observer({ interrupt: () => lines.push(machine.beam().scanline) }));
  runFrames(machine, 2);
  expect(lines).toEqual([63, 127, 191, 63, 127, 191]);
});

test.each([
  ['ntsc', 59_736, 59.92],
  ['pal', 71_364, 49.7],
])('a frame on %s has %i T-states', (region, cycles, rate) => {
  const machine = new MasterSystem(Uint8Array.of(0x76), { region });
  machine.run();
  const start = machine.cycle;
  machine.run();
  expect(machine.cycle - start).toBe(cycles);
  expect(machine.description.framesPerSecond).toBeCloseTo(rate, 2);
});
