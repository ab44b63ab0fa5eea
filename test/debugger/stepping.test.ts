import { describe, expect, test } from 'vitest';
import { games, nes, sms } from './support/games';
import { debug, debugAt } from './support/session';

const byInstruction = { granularity: 'instruction' };

describe.each(games)('on the $console', (game) => {
  test('stepping over passes calls, macros and stack tricks, a line at a time', async () => {
    const session = await debugAt(game, 'call-second');
    expect(await session.steps('next', 14)).toEqual([
      'macro-call',
      'nested-call',
      'repeat-body',
      'repeat-body',
      'repeat-body',
      'call-outer',
      'call-ram',
      'call-dispatch',
      'call-tail',
      'call-abandons',
      'call-argument',
      'call-slow',
      'call-update',
      'loop',
    ]);
  });

  test('stepping in and out of calls', async () => {
    const session = await debugAt(game, 'call-outer');
    expect(await session.steps('stepIn', 3)).toEqual(['call-inner', 'inner', 'inner-loop']);
    expect(await session.steps('stepOut', 2)).toEqual(['outer-end', 'call-ram']);
    await expect(session.ask('stepOut')).rejects.toThrow('no call or macro to step out of');
  });

  test('stepping into a macro runs nothing, and stepping out finishes it', async () => {
    const session = await debugAt(game, 'nested-call');
    const cycle = await session.value('cycle');
    expect(await session.steps('stepIn', 2)).toEqual(['twice-first', 'bump']);
    expect(await session.value('cycle')).toBe(cycle);
    expect(await session.steps('next', 2)).toEqual(['bump-end', 'twice-second']);
    expect(await session.step('stepIn')).toBe('bump');
    expect(await session.step('stepOut')).toBe('repeat-body');
    expect(await session.value('doubles')).toBe(2);
  });

  test('by instruction, a macro is its instructions and a call can still be passed', async () => {
    const session = await debugAt(game, 'macro-call');
    expect(await session.steps('next', 2, byInstruction)).toEqual(['bump-end', 'bump']);
    await session.runTo('call-outer');
    expect(await session.step('next', byInstruction)).toBe('call-ram');
    expect(await session.step('stepIn', byInstruction)).toBe('in-ram');
  });

  test('an interrupt that comes during a call does not end the step', async () => {
    const session = await debugAt(game, 'call-slow', '[bumps] == 4');
    const frames = await session.value('frames');
    expect(await session.step('next')).toBe('call-update');
    expect(await session.value('frames')).toBeGreaterThan(frames);
  });

  test('nor does one that comes between two single steps', async () => {
    const session = await debugAt(game, 'wait');
    const filterOptions = [{ filterId: 'scanline', condition: game === nes ? '240' : '191' }];
    await session.ask('setExceptionBreakpoints', { filters: [], filterOptions });
    await session.go('continue');
    const frames = await session.value('frames');
    let address = await session.value('pc');
    while ((await session.value('frames')) === frames) {
      await session.go('stepIn', byInstruction);
      expect((await session.frames())[0].name).toBe('wait_frame');
      expect(await session.value('pc')).not.toBe(address);
      address = await session.value('pc');
    }
  });

  test('a breakpoint inside a call ends the step over it', async () => {
    const session = await debugAt(game, 'call-outer');
    await session.breakAt('inner');
    expect((await session.go('next')).reason).toBe('breakpoint');
  });

  test("stepping off a handler's end returns to what it interrupted", async () => {
    const session = await debugAt(game, 'wait');
    await session.runTo('handler');
    await session.go('stepOut');
    expect((await session.frames()).map(({ name }) => name)).toEqual(['wait_frame', 'main']);
  });

  test('jumping to a line skips what is between', async () => {
    const session = await debugAt(game, 'macro-call');
    const { path, line } = session.find('call-outer');
    const { targets } = await session.ask('gotoTargets', { source: { path }, line });
    expect((await session.go('goto', { targetId: targets[0].id })).reason).toBe('goto');
    expect(await session.step('next')).toBe('call-ram');
    expect(await session.value('bumps')).toBe(0);
    const unmapped = { source: { path }, line: session.find('first-bank').line };
    await expect(session.ask('gotoTargets', unmapped)).rejects.toThrow('not mapped now');
  });

  test('next scanline and next frame', async () => {
    const session = await debugAt(game, 'loop');
    const [scanline, frame] = [await session.value('scanline'), await session.value('frame')];
    await session.go('vblank/nextScanline');
    expect(await session.value('scanline')).toBe(scanline + 1);
    await session.go('vblank/nextFrame');
    await session.go('evaluate', { expression: '/frame', context: 'repl' });
    expect(await session.value('frame')).toBe(frame + 2);
  });

  test.each([
    ['inner-loop', ['inner <inner-loop>', 'outer <call-inner>', 'main <call-outer>']],
    ['chosen', ['chosen <chosen>', 'main <call-dispatch>']],
    ['takes-over', ['takes_over <takes-over>', 'main <call-tail>']],
    ['escaped', ['escapes <escaped>', 'main <call-abandons>']],
    ['stack-reset', ['forgets_stack <stack-reset>']],
    ['update-end', ['update <update-end>', 'main <call-update>']],
  ])('the call stack at <%s> is right, round after round', async (mark, stack) => {
    const session = await debugAt(game, mark);
    expect(await session.stack()).toEqual(stack);
    await session.runTo(mark, '[bumps] == 9');
    expect(await session.stack()).toEqual(stack);
  });

  test('the call stack shows an interrupt, and what it came between', async () => {
    const session = await debugAt(game, 'call-slow', '[bumps] == 4');
    await session.runTo('handler');
    expect(await session.stack()).toEqual([
      'vblank <handler>',
      game.frameInterrupt.toUpperCase(),
      'slow',
      'main <call-slow>',
    ]);
  });
});

describe('on the Z80', () => {
  test('LDIR and RST are stepped over whole, or into a round at a time', async () => {
    const session = await debugAt(sms, 'ldir');
    expect(await session.step('stepIn', byInstruction)).toBe('ldir');
    expect(await session.value('bc')).toBe(3);
    expect(await session.steps('next', 2)).toEqual(['rst', 'after-rst']);
    expect(await session.steps('stepBack', 1)).toEqual(['rst']);
    expect(await session.step('stepIn')).toBe('restart');
  });

  test('HALT is stepped over, and is where a halted CPU is', async () => {
    const session = await debugAt(sms, 'halt');
    expect(await session.step('vblank/nextScanline')).toBe('halt');
    expect(await session.step('stepIn')).toBe('after-halt');
    expect(await session.value('frames')).toBe(1);
  });

  test("a handler's caller is the HALT that it woke", async () => {
    const session = await debug(sms);
    await session.runTo('handler');
    expect(await session.stack()).toEqual(['vblank <handler>', 'IRQ', 'start <halt>']);
  });
});
