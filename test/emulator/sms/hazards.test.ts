import { describe, expect, test } from 'vitest';
import { z80 } from '../../../hardware/z80/instruction-set';
import { boot, buttons, command, observer, runFrames, setVdp } from './console';

const DISPLAY_ON = 0x40;
const FRAME_INTERRUPT = 0x20;
const acknowledge = 'push af\n in a,($bf)\n pop af\n ei\n ret';
const scroll = `push af\n in a,($bf)\n ${command(0x8805)}\n pop af\n ei\n ret`;

/** Each hazard in three frames, once, with the instruction that it was laid to. */
function hazardsOf(main, mode1, handlers = {}, held = 0) {
  const machine = boot(`im 1\n ${main}`, handlers);
  const found = new Set();
  let current = 0;
  setVdp(machine, { 1: mode1 });
  machine.hold(1, held);
  machine.observe(
    observer({
      instruction: (address) => ((current = address), false),
      hazard(kind) {
        found.add(`${kind}: ${z80.decode((at) => machine.peek('cpu', at), current).text()}`);
      },
    }),
  );
  runFrames(machine, 3);
  return [...found];
}

describe('vram-too-fast', () => {
  const burst = (target) => `${command(target)}\n ld bc,$20be\n otir`;

  test.each([
    ['OTIR', burst(0x4000), 'otir'],
    ['writes 25 T-states apart', 'out ($be),a\n ld b,0\n ld b,0\n out ($be),a', 'out ($BE),a'],
    ['a read straight after its command', `${command(0)}\n in a,($be)`, 'in a,($BE)'],
  ])('is %s in the picture', (_, main, culprit) => {
    expect(hazardsOf(main, DISPLAY_ON)).toEqual([`vram-too-fast: ${culprit}`]);
  });

  test('is a burst that outlasts the vertical blank', () => {
    const main = `ei\n halt\n ld bc,$00be\n otir\n otir\n otir\n`;
    const handlers = { irq: 'in a,($bf)\n ret' };
    expect(hazardsOf(main, DISPLAY_ON | FRAME_INTERRUPT, handlers)).toHaveLength(1);
    expect(hazardsOf(main.replace('otir', ''), DISPLAY_ON | FRAME_INTERRUPT, handlers)).toEqual([]);
  });

  test.each([
    ['with the display off', burst(0x4000), 0],
    ['to the palette', burst(0xc000), DISPLAY_ON],
    ['26 T-states apart', 'ld bc,$20be\nnext: outi\n jp nz,next', DISPLAY_ON],
    ['straight after their command', `${command(0x4000)}\n out ($be),a`, DISPLAY_ON],
  ])('is not writes %s', (_, main, mode1) => {
    expect(hazardsOf(main, mode1)).toEqual([]);
  });
});

describe('vdp-address-race', () => {
  const splitCommand = 'ei\n out ($bf),a\n halt\n ld c,$bf\n out (c),b';
  const transfer = `ei\n ${command(0x4000)}\n halt\n out ($be),a`;

  test('is a command split by a handler that reads the status', () => {
    expect(hazardsOf(splitCommand, FRAME_INTERRUPT, { irq: acknowledge })).toEqual([
      'vdp-address-race: out (c),b',
    ]);
  });

  test('is a transfer that goes on after a handler has sent a command', () => {
    expect(hazardsOf(transfer, FRAME_INTERRUPT, { irq: scroll })).toEqual([
      'vdp-address-race: out ($BE),a',
    ]);
  });

  test('can come from the Pause handler too, but not from one that leaves the VDP alone', () => {
    const nmi = `${command(0xc000)}\n retn`;
    expect(hazardsOf(transfer, 0, { nmi }, buttons('pause'))).toHaveLength(1);
    expect(hazardsOf(splitCommand, 0, { nmi: 'retn' }, buttons('pause'))).toEqual([]);
  });

  test.each([
    ['a handler only reads the status in a transfer', transfer, acknowledge],
    ['the handler puts the address back', transfer, `in a,($bf)\n ${command(0x4000)}\n ret`],
    [
      'each transfer sets its address',
      `${transfer.replace('halt', 'nop')}\n halt\n jp 256`,
      scroll,
    ],
    [
      'the program lives in its handler',
      'ei',
      `ld sp,$dff0\n in a,($bf)\n ${command(0x4000)}\n out ($be),a\n ei\n halt`,
    ],
  ])('is quiet when %s', (_, main, irq) => {
    expect(hazardsOf(main, FRAME_INTERRUPT, { irq })).toEqual([]);
  });
});

describe('interrupt-not-acknowledged', () => {
  test('is a handler that lets interrupts in without reading the status', () => {
    expect(hazardsOf('ei', FRAME_INTERRUPT, { irq: 'ei\n reti' })).toEqual([
      'interrupt-not-acknowledged: reti',
    ]);
  });

  test.each([
    ['reads the status just after EI', 'ei', 'ei\n in a,($bf)\n ret'],
    ['turns the interrupt off instead', 'ei', `${command(0x8100)}\n ei\n ret`],
    ['leaves it to the main program', 'wait: ei\n halt\n in a,($bf)\n jr wait', 'ret'],
  ])('is not a handler that %s', (_, main, irq) => {
    expect(hazardsOf(main, FRAME_INTERRUPT, { irq })).toEqual([]);
  });
});
