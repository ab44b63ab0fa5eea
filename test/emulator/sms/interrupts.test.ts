import { expect, test } from 'vitest';
import {
  boot,
  buttons,
  command,
  LINE,
  MAIN,
  observer,
  runFrames,
  runTo,
  setVdp,
  step,
} from './console';

/** About to run `main`, with the VDP holding /INT low. */
function withInterruptWaiting(main, handlers = {}) {
  const machine = boot(main, handlers);
  machine.setRegister('pc', 0x0010);
  machine.poke('rom', 0x10, 0x76);
  setVdp(machine, { 1: 0x20 });
  runTo(machine, 200 * LINE);
  machine.setRegister('pc', MAIN);
  return machine;
}

test.each([
  [0, 0x38, 13],
  [1, 0x38, 13],
  [2, 0x1234, 19],
])('mode %i goes to %i in %i T-states, one instruction after EI', (mode, handler, cycles) => {
  const machine = withInterruptWaiting(`ld a,$c1\n ld i,a\n im ${mode}\n ei\n ei\n nop`);
  machine.poke('cpu', 0xc1ff, 0x34);
  machine.poke('cpu', 0xc200, 0x12);
  step(machine, 5);
  expect(machine.nextStep).toBe('instruction');
  step(machine);
  const { cycle, programCounter } = machine;
  expect(machine.nextStep).toBe('interrupt');
  step(machine);
  expect([machine.programCounter, machine.cycle - cycle]).toEqual([handler, cycles]);
  expect(machine.peek('cpu', machine.stackPointer)).toBe(programCounter & 0xff);
  expect(machine.getRegister('iff2')).toBe(0);
});

test('an interrupt straight after LD A,I clears the parity flag', () => {
  const machine = withInterruptWaiting('ei\n ld a,i');
  step(machine, 2);
  expect(machine.getRegister('parity')).toBe(1);
  step(machine);
  expect(machine.getRegister('parity')).toBe(0);
});

test('no interrupt comes between prefixes', () => {
  const machine = withInterruptWaiting('ei\n defb $dd,$dd\n ld iy,5', { irq: 'halt' });
  machine.run();
  expect([machine.programCounter, machine.getRegister('iy')]).toEqual([0x39, 5]);
});

test('turning the frame interrupt on with its flag set interrupts at once', () => {
  const machine = withInterruptWaiting(`ei\n ${command(0x8120)}\n inc b`, { irq: 'halt' });
  setVdp(machine, { 1: 0 });
  machine.run();
  expect([machine.programCounter, machine.getRegister('b')]).toEqual([0x39, 0]);
});

test('HALT waits in steps of 4 T-states, counting R, and returns past itself', () => {
  const machine = boot('im 1\n ei\n halt\n inc b', { irq: 'in a,($bf)\n ret' });
  setVdp(machine, { 1: 0x20 });
  step(machine, 3);
  expect(machine.nextStep).toBe('halted');
  step(machine, 2);
  expect([machine.cycle, machine.getRegister('r')]).toEqual([24, 6]);
  runFrames(machine, 2);
  expect(machine.getRegister('b')).toBe(1);
});

test('Pause gives one NMI for each press, and RETN turns interrupts back on', () => {
  const machine = boot('ei', { nmi: 'inc b\n retn' });
  for (const held of [['pause'], ['pause'], [], ['pause'], []]) {
    machine.hold(1, buttons(...held));
    runFrames(machine, 2);
  }
  expect([machine.getRegister('b'), machine.getRegister('iff1')]).toEqual([2, 1]);
});

test('interrupts that are held wait, and are then taken', () => {
  const machine = withInterruptWaiting('ei', { irq: 'halt', nmi: 'retn' });
  const taken = [];
  machine.observe(observer({ interrupt: (kind) => taken.push(kind) }));
  machine.holdInterrupts(true);
  machine.hold(2, buttons('pause'));
  runFrames(machine, 2);
  expect(taken).toEqual([]);
  machine.holdInterrupts(false);
  machine.run();
  expect(taken).toEqual(['nmi', 'irq']);
});

test('a reset restarts the program with the first banks, and keeps memory', () => {
  const machine = boot('ld a,7\n ld ($c100),a\n ld a,0\n ld ($fffe),a\n ld sp,0\n ei\n halt');
  const taken = [];
  machine.observe(observer({ interrupt: (kind) => taken.push(kind) }));
  machine.run();
  machine.reset();
  step(machine);
  expect(taken).toEqual(['reset']);
  expect([machine.programCounter, machine.stackPointer]).toEqual([0, 0xdff0]);
  expect([machine.nextStep, machine.getRegister('iff1')]).toEqual(['instruction', 0]);
  expect(machine.resolve('cpu', 0x4000)).toBe(machine.resolve('rom', 0x4000));
  expect(machine.peek('ram', 0x100)).toBe(7);
});
