import { describe, expect, test } from 'vitest';
import { Nes } from '../../../emulator/nes/nes';
import { Access } from '../../../emulator/observer';
import { memoryOf, NOWHERE, offsetOf, placeOf } from '../../../hardware/memory';
import { bytesAt, finished, KIB, makeRom, record, runFrames, runTo, step } from './programs';

function named(place) {
  return place === NOWHERE ? 'nowhere' : `${memoryOf(place)} ${offsetOf(place).toString(16)}`;
}

/** The reads and writes of one instruction, which runs after `setUp`. */
function accessesOf(setUp, instruction, board) {
  const { rom, labels } = makeRom(`${setUp}\n here: ${instruction}`, board);
  const nes = runTo(new Nes(rom), labels.here);
  const calls = record(nes, ['read', 'write']);
  step(nes);
  return calls.map(({ call, args: [, place, ...values] }) => {
    const access = Access[values.pop()];
    return `${call} ${named(place)}: ${values.join(' was ')} ${access}`;
  });
}

describe('the observer hears what the programmer means', () => {
  test.each([
    ['store $10, 7', 'inc $0810', ['read ram 10: 7 Data', 'write ram 10: 8 was 7 Data']],
    ['ldx #$20', 'lda $01f0,x', ['read ram 210: 0 Data']],
    [
      'store $11, 3\n ldy #4',
      'sta ($10),y',
      ['read ram 10: 0 Data', 'read ram 11: 3 Data', 'write ram 304: 3 was 0 Data'],
    ],
    ['lda #9', 'pha', ['write ram 1ff: 9 was 0 Stack']],
    ['', 'lda $5000', ['read nowhere: 80 Data']],
    ['lda #9', 'sta $e000', ['write rom 6000: 9 was 9 Data']],
    ['lda #9', 'sta $7000', ['write save 1000: 9 was 0 Data']],
    [
      'warmUp\n seek $2801\n lda #9',
      'sta $200f',
      ['write io 2007: 9 was 9 Data', 'write nametable 401: 9 was 0 Port'],
    ],
    [
      'warmUp\n seek $3f10\n lda #$c9',
      'sta $2007',
      ['write io 2007: 201 was 201 Data', 'write palette 0: 9 was 0 Port'],
    ],
    [
      'warmUp\n seek $10\n store $2007, 5\n seek $10',
      'lda $2007',
      ['read io 2007: 0 Data', 'read chr 10: 5 Port'],
    ],
    ['store $2003, 8', 'sta $2004', ['write io 2004: 8 was 8 Data', 'write oam 8: 8 was 0 Port']],
  ])('after %j, %s', (setUp, instruction, accesses) => {
    expect(accessesOf(setUp, instruction)).toEqual(accesses);
  });

  test('sprite DMA is part of the step that asks for it, each write after its read', () => {
    const accesses = accessesOf('store $201, 6\n store $2003, 4\n lda #2', 'sta $4014');
    expect(accesses).toHaveLength(1 + 512);
    expect(accesses.slice(3, 5)).toEqual(['read ram 201: 6 Dma', 'write oam 5: 6 was 0 Dma']);
  });

  test('interrupts are reported from inside their handlers', () => {
    const source = 'brk\n nop\n back: warmUp\n store $2000, $80\n store $4017, 0\n cli';
    const { rom, labels } = makeRom(source, { irq: 'bit $4015' });
    const nes = new Nes(rom);
    const seen = [];
    const ignore = () => {};
    nes.observe({
      instruction: () => false,
      read: ignore,
      write: ignore,
      event: ignore,
      hazard: ignore,
      interrupt: (kind, from) => seen.push([kind, from, nes.programCounter]),
    });
    runFrames(nes, 4).reset();
    expect(seen[0]).toEqual(['brk', labels.back, labels.irq]);
    expect(seen).toContainEqual(['nmi', labels.done, labels.nmi]);
    expect(seen).toContainEqual(['irq', labels.done, labels.irq]);
    expect(seen.at(-1)).toEqual(['reset', labels.done, labels.reset]);
  });

  test('a bank switch is reported only when a bank moves', () => {
    const source = 'store same, 0\n lda #1\n here: sta same + 1\n sta same + 1';
    const { rom, labels } = makeRom(source, { mapper: 2, romSize: 64 * KIB });
    const nes = new Nes(rom);
    const calls = record(nes, ['event']);
    nes.run();
    expect(calls.map(({ args, at }) => [args[0], at])).toEqual([['bank-switch', labels.here]]);
  });

  test('a jam is reported once, time goes on, and reset ends it', () => {
    const { rom, labels } = makeRom('here: db $02');
    const nes = new Nes(rom);
    const calls = record(nes, ['event']);
    runFrames(nes, 2);
    expect(calls.map(({ args }) => args[0])).toEqual(['jam']);
    expect([nes.nextStep, nes.programCounter]).toEqual(['jammed', labels.here]);
    nes.reset();
    expect([nes.nextStep, nes.programCounter]).toEqual(['instruction', labels.reset]);
  });

  test('an observer can stop before an instruction, or after a step', () => {
    const { rom, labels } = makeRom('here: sta $10\n after: nop');
    const nes = new Nes(rom);
    let stopAt = labels.here;
    nes.observe({
      instruction: (address) => address === stopAt,
      write: (address) => address === 0x10 && nes.requestStop(),
    });
    expect([nes.run(), nes.run(), nes.programCounter]).toEqual([
      'observer',
      'observer',
      labels.here,
    ]);
    stopAt = undefined;
    expect([nes.run(), nes.programCounter]).toEqual(['observer', labels.after]);
  });

  test('every round of an idle loop is either reported or offered for skipping', () => {
    const count = (agrees) => {
      const nes = finished('');
      const rounds = { reported: 0, skipped: 0 };
      nes.observe({
        instruction: () => ++rounds.reported < 0,
        repeat: (more) => agrees && (rounds.skipped += more) > 0,
      });
      nes.run();
      return rounds;
    };
    const [whole, brief] = [count(false), count(true)];
    expect(brief.reported).toBeLessThan(100);
    expect(brief.reported + brief.skipped).toBe(whole.reported);
  });
});

describe('time', () => {
  test.each([
    ['ntsc', '', 3 * 262 * 341],
    ['ntsc', 'show $08', 3 * 262 * 341 - 1.5],
    ['pal', 'show $08', (3 * 312 * 341 * 3) / 3.2],
  ])('%s frames after %j have their length', (region, source, cyclesInNine) => {
    const nes = runFrames(finished(`warmUp\n ${source}`, {}, { region }), 1);
    const start = nes.cycle;
    expect(Math.abs(runFrames(nes, 36).cycle - start - 4 * cyclesInNine)).toBeLessThan(3);
    expect(nes.beam().scanline).toBe(241);
  });

  test('sprite DMA takes 513 or 514 cycles, by the cycle that it starts on', () => {
    const cost = (delay) => {
      const { rom, labels } = makeRom(`warmUp\n ${delay}\n here: sta $4014`);
      const nes = runTo(new Nes(rom), labels.here);
      const start = nes.cycle;
      step(nes);
      return nes.cycle - start - 4;
    };
    expect(new Set([cost('lda #0'), cost('lda $00')])).toEqual(new Set([513, 514]));
  });

  test('a routine can be run alone, with interrupts held until it is over', () => {
    const source =
      'warmUp\n store $2000, $80\n jmp done\n wait: bit $2002\n lda #0\n- dex\n bne -\n rts';
    const { rom, labels } = makeRom(source, { nmi: 'inc $10' });
    const nes = runFrames(new Nes(rom), 4);
    runTo(nes, labels.done).run(nes.cycle + 29_000);
    const before = nes.peek('ram', 0x10);
    nes.holdInterrupts(true);
    nes.enterRoutine(labels.wait, labels.done);
    expect(runTo(nes, labels.done).peek('ram', 0x10)).toBe(before);
    nes.holdInterrupts(false);
    expect([nes.nextStep, nes.stackPointer]).toEqual(['interrupt', 0x1ff]);
  });
});

describe('the chips', () => {
  test('each pad gives its buttons in order, then ones, under open bus', () => {
    const source =
      'store $4016, 1\n store $4016, 0\n ldx #0\n- lda $4016\n sta $20,x\n lda $4017\n sta $30,x\n inx\n cpx #9\n bne -';
    const nes = new Nes(makeRom(source).rom);
    nes.hold(1, 0b1000_1001);
    nes.hold(2, 0b0000_0010);
    nes.run();
    const bits = (address) => bytesAt(nes, 'ram', address, 9).map((byte) => byte - 0x40);
    expect(bits(0x20)).toEqual([1, 0, 0, 1, 0, 0, 0, 1, 1]);
    expect(bits(0x30)).toEqual([0, 1, 0, 0, 0, 0, 0, 0, 1]);
  });

  test.each([
    ['lda #0', 0x40],
    ['lda $00', 0x41],
  ])('a strobe of one cycle, after %s, reads as %i', (delay, firstBit) => {
    const source = `store $4016, 1\n store $4016, 0\n rept 8\n lda $4016\n endr\n sta $4014\n ${delay}\n dec $4016\n lda $4016`;
    expect(finished(source).getRegister('a')).toBe(firstBit);
  });

  test('two reads of PPUDATA in a row both step, but give the same byte', () => {
    const source =
      'warmUp\n seek $2000\n store $2007, 1\n store $2007, 2\n store $2007, 3\n seek $2000\n lda $2007\n ldx #$10\n lda $20f7,x\n ldx $2007';
    const nes = finished(source);
    expect([nes.getRegister('a'), nes.getRegister('x')]).toEqual([1, 3]);
  });

  test('a write while the PPU warms up works, and a reset undoes it but keeps RAM', () => {
    const nes = finished('store $2000, 4\n inc $10');
    expect(nes.peek('io', 0x2000)).toBe(4);
    nes.reset();
    expect([nes.peek('io', 0x2000), runFrames(nes, 1).peek('ram', 0x10)]).toEqual([0, 2]);
  });

  test('their fields can be read and set', () => {
    const nes = finished('warmUp\n store $2000, $20');
    const size = () => nes.chips()[0].fields[0].children.find(({ name }) => name === 'Sprite size');
    expect(size()).toMatchObject({ value: 1, meaning: '8x16' });
    size().set(0);
    expect(nes.peek('io', 0x2000)).toBe(0);
  });
});

test('memories are reached through their mirrors, and ROM can be poked', () => {
  const nes = finished('', { chrSize: 8 * KIB, romSize: 16 * KIB });
  nes.poke('cpu', 0x1805, 1);
  nes.poke('cpu', 0xc005, 2);
  nes.poke('vram', 0x0005, 3);
  nes.poke('vram', 0x3405, 4);
  nes.poke('vram', 0x3fe5, 5);
  const spaces = ['ram', 'rom', 'chr', 'nametable', 'palette'];
  expect(spaces.map((space) => nes.peek(space, 5))).toEqual([1, 2, 3, 4, 5]);
  expect(nes.resolve('cpu', 0x3ffa)).toBe(placeOf('io', 0x2002));
  expect([nes.resolve('ram', 0x800), nes.resolve('cpu', 0x5000)]).toEqual([NOWHERE, NOWHERE]);
});

test('every register and flag that is described can be set', () => {
  const nes = finished('');
  const { registers, flags } = nes.description;
  for (const [name, value] of [
    ...flags.map((flag) => [flag, 1]),
    ...registers.map(({ name }) => [name, 0x65]),
  ]) {
    nes.setRegister(name, value);
    expect(nes.getRegister(name), name).toBe(value);
  }
  expect(() => nes.getRegister('hl')).toThrow(/no register or flag called "hl"/);
});
