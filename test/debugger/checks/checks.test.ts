import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Checks } from '../../../debugger/checks/checks';
import { headerFaults } from '../../../debugger/checks/rom-header';
import { checkRules } from '../../../debugger/checks/rules';
import { buildSource } from '../../support/build';
import { nes, play, sms } from './programs';

function problemsOf(program, options = {}) {
  return play(program, (trace, build) => new Checks(trace, build.rom), options).problems;
}

const nmiOn = ' lda #$80\n sta $2000\n';
const prepared = ' jsr clear_video\n jsr wait_for_blank\n jsr hide_sprites\n';
const showAll = ' lda #$1e\n sta $2001\n';
const interruptsOn = ' command $81a0\n ei\n';
const displayOn = ' call clear_video\n command $81c0\n';
const readPad = ' lda #1\n sta $4016\n lsr a\n sta $4016\n ldx #8\n- lda $4016 ;!\n dex\n bne -\n';
const playSample = ' lda #$4f\n sta $4010\n lda #$ff\n sta $4013\n lda #$10\n sta $4015\n';
const dawdle = ' ldy #3\n- dex\n bne -\n dey\n bne -\n';

/** For each rule: programs that must trip it on the marked line, and near misses that must not. */
const cases = {
  'uninitialized-read': {
    trips: {
      'a load': nes({ main: ' lda $0300 ;!' }),
      'a counter': nes({ main: ' inc $10 ;!' }),
      'a pointer': nes({ main: ' lda #0\n sta $10\n tay\n lda ($10),y ;!' }),
      'a byte that is half shifted in': nes({ main: ' rol $10\n rol $10\n lda $10 ;!' }),
      'cartridge RAM with no battery': nes({ main: ' lda $6000 ;!' }),
      'junk shifted into a branch': nes({ main: ' lsr $10 ;!\n bcc +\n+' }),
      'half a word that is used': sms({ main: ' ld ($c100),a\n ld hl,($c100) ;!\n ld ($c200),hl' }),
      'a copy of junk, made by a loop': nes({
        main: ' ldx #7\n- lda $0300,x\n sta $0400,x\n dex\n bpl -\n lda $0403 ;!',
      }),
      'a loop that copies until a zero': nes({
        main: ' ldx #0\n- lda $0300,x ;!\n sta $0400,x\n beq +\n inx\n bne -\n+',
      }),
      'a loop that adds as it copies': nes({
        main: ' ldx #7\n- lda $0300,x ;!\n adc #1\n sta $0400,x\n dex\n bpl -',
      }),
      'a loop that sends junk to the APU': nes({
        main: ' ldx #3\n- lda $0300,x ;!\n sta $4000,x\n dex\n bpl -',
      }),
      'the pointer of a copying loop': nes({
        main: ' ldy #7\n- lda ($10),y ;!\n sta $0400,y\n dey\n bpl -',
      }),
      'a Z80 loop that tests what it copies': sms({
        main: ' ld hl,$c100\n ld de,$c200\nagain: ld a,(hl) ;!\n ld (de),a\n inc l\n or a\n jr nz,again',
      }),
      'a bit that was never set': nes({
        main: ' lda $10\n ora #1\n sta $10\n lda $10 ;!\n and #2\n beq +\n+',
      }),
      'a shadow register that is passed on': nes({
        main: ' lda $10 ;!\n and #$7f\n sta $10\n sta $4000',
      }),
      'a Z80 load': sms({ main: ' ld a,($c100) ;!' }),
      'a copy of junk': sms({
        main: ' ld hl,$c100\n ld de,$c200\n ld bc,4\n ldir\n ld a,($c202) ;!',
      }),
    },
    quiet: {
      'a mirror of what was written': nes({ main: ' sta $0b00\n lda $0300' }),
      'dummy reads of a clearing loop': nes({
        main: ' lda #0\n tax\n- sta $02f0,x\n sta $00,x\n inx\n bne -',
      }),
      'a loop that only copies junk': nes({
        main: ' ldx #0\n stx $0305\n- lda $0300,x\n sta $0400,x\n lda $0500,x\n sta $0600,x\n inx\n bne -\n lda $0405',
      }),
      'a copy through pointers': nes({
        main: ' ldy #0\n sty $10\n sty $12\n lda #3\n sta $11\n lda #4\n sta $13\n- lda ($10),y\n sta ($12),y\n iny\n cpy #9\n bne -',
      }),
      'a Z80 loop that only copies junk': sms({
        main: ' ld hl,$c100\n ld de,$c200\n ld bc,9\nagain: ld a,(hl)\n ld (de),a\n inc hl\n inc de\n dec bc\n ld a,b\n or c\n jr nz,again',
      }),
      'bits that are set and cleared one at a time': nes({
        main: ' lda $10\n ora #1\n sta $10\n lda #$fd\n and $10\n sta $10\n lda $10\n and #3\n beq +\n+',
      }),
      'a Z80 bit that is set through A': sms({
        main: ' ld a,($c100)\n or 4\n ld ($c100),a\n ld hl,$c100\n bit 2,(hl)',
      }),
      'a BIT skip': nes({ main: ' db $2c\n lda #1\n db $24\n clc' }),
      'eight shifts': nes({ main: ' ldx #8\n- rol $10\n dex\n bne -\n lda $10' }),
      'the spare half of a pair': sms({
        main: ' ld ($c100),a\n ld hl,($c100)\n ld h,0\n ld ($c200),hl',
      }),
      'single bits': sms({ main: ' ld hl,$c100\n res 2,(hl)\n bit 2,(hl)' }),
      'blank battery RAM': nes({ main: ' lda $6000', header: '1,1,2' }),
      'a handler that saves scratch': nes({
        main: nmiOn,
        nmi: ' pha\n lda $10\n pha\n pla\n sta $10\n pla\n rti',
      }),
      'clearing with LDIR': sms({
        main: ' ld hl,$c100\n ld de,$c101\n ld bc,99\n ld (hl),0\n ldir\n ld a,($c150)',
      }),
      "the BIOS's copy of port $3E": sms({ main: ' ld a,($c000)' }),
      'blank cartridge RAM': sms({ main: ' ld a,8\n ld ($fffc),a\n ld a,($8000)' }),
    },
  },
  'stack-overflow': {
    trips: {
      'endless recursion': nes({ main: 'again: jsr again ;!' }),
      'endless pushing': nes({ main: 'again: pha ;!\n jmp again' }),
      'a stack that starts low': nes({ main: ' pha\n pha\n pha\n pha ;!', stack: '2' }),
      'pulling before any push': nes({ main: ' pla ;!' }),
      'pulling too much': nes({ main: ' pha\n pla\n pla ;!' }),
      'running into a variable': nes({
        main: ' pha\n pha\n jsr wait_for_blank ;!',
        extra: ' enum $01fc\nscore: dsb 1\n ende',
      }),
      'running into a Z80 variable': sms({
        main: ' ld hl,$1234\n push hl\n push hl ;!',
        extra: ' defvars $dfe0 {\nscore ds.b 13\n}',
      }),
      'a stack that is never set, after a pop too many': sms({
        main: ' pop hl\n call clear_palette ;!',
        stack: '$fffe',
      }),
      'a stack in ROM': sms({ main: ' ld hl,$0201\n push hl ;!', stack: '$8000' }),
      'a leak of one call in each round': nes({
        main: 'again: jsr leave ;!',
        extra: 'leave: jmp again',
      }),
      'a stack on the mapper': sms({ main: ' ld hl,$0201\n push hl ;!', stack: '0' }),
    },
    quiet: {
      'the whole page': nes({ main: ' ldx #0\n- pha\n inx\n bne -\n- pla\n inx\n bne -' }),
      'clearing the page by pushing': nes({
        main: ' lda #0\n tax\n- pha\n inx\n bne -\n jsr wait_for_blank',
      }),
      'a stack that starts at 0': nes({
        main: ' jsr wait_for_blank\n jsr wait_for_blank',
        stack: '0',
      }),
      'a stack that is declared': nes({
        main: ' jsr wait_for_blank',
        extra: ' enum $0100\nroom: dsb 256\n ende',
      }),
      'clearing RAM by pushing': sms({
        main: ' ld hl,0\n ld b,40\nagain: push hl\n djnz again',
        extra: ' defvars $dfc0 {\nscore ds.b 2\n}',
      }),
      'a buffer at the foot of the page that is read by pulling': nes({
        main: ' jsr slide\n jsr wait_for_blank',
        extra:
          'slide: sta $0100\n sta $0101\n tsx\n stx $10\n ldx #$ff\n txs\n pla\n pla\n ldx $10\n txs\n rts',
      }),
      'a stack that is reset in each round': nes({
        main: 'again: ldx #$ff\n txs\n jsr leave',
        extra: 'leave: jmp again',
      }),
      'room for locals': nes({
        main: ' tsx\n dex\n dex\n txs\n jsr wait_for_blank\n pla\n pla\n jsr wait_for_blank',
      }),
      'a table in ROM that is read by popping': sms({
        main: ' ld sp,0\n pop hl\n pop de\n ld sp,$dff0\n call clear_palette',
      }),
      'a buffer that is filled by pushing': sms({
        main: ' ld sp,buffer+8\n ld hl,$0102\n push hl\n inc hl\n push hl\n push hl\n push hl\n ld sp,$dff0',
        extra: ' defvars $c100 {\nscore ds.b 1\nbuffer ds.b 8\n}',
      }),
      'EX (SP),HL': sms({
        main: ' push hl\n ex (sp),hl\n pop hl',
        extra: ' defvars $dfe0 {\nscore ds.b 14\n}',
      }),
    },
  },
  'interrupt-clobbers-register': {
    trips: {
      'X in a loop': nes({ main: `${nmiOn}- inx\n jmp -`, nmi: ' ldx #0\n rti ;!' }),
      'Y across a wait': nes({
        main: `${nmiOn} ldy #5\n lda #0\n sta $10\n- bit $10\n bpl -\n sty $11`,
        nmi: ' iny\n rti ;!',
      }),
      'the carry across an INC': sms({
        main: `${interruptsOn} scf\n halt\n inc b\n jr nc,forever`,
        irq: ' in a,($bf)\n or a\n ei\n reti ;!',
      }),
      'A in a wait for a counter': nes({
        main: ` lda #0\n sta $10\n${nmiOn}again: lda $10\n- cmp $10\n beq -\n jmp again`,
        nmi: ' inc $10\n lda #2\n rti ;!',
      }),
      'a pair that is popped in the wrong order': sms({
        main: `${interruptsOn} ld de,1\n ld hl,2\nagain: add hl,de\n jr again`,
        irq: ' push af\n push hl\n push de\n in a,($bf)\n pop hl\n pop de\n pop af\n ei\n reti ;!',
      }),
      'A across a halt': sms({
        main: `${interruptsOn} ld a,5\n halt\n ld ($c100),a`,
        irq: ' in a,($bf)\n ei\n reti ;!',
      }),
    },
    quiet: {
      'registers that are saved': nes({
        main: `${nmiOn}- inx\n jmp -`,
        nmi: ' stx $10\n ldx #0\n ldx $10\n rti',
      }),
      'a game that lives in its NMI': nes({ main: nmiOn, nmi: ' inx\n iny\n txa\n rti' }),
      'a loop that only polls': nes({ main: `${nmiOn}- lda $4015\n bpl -`, nmi: ' lda #1\n rti' }),
      'a register that is loaded afresh': sms({
        main: `${interruptsOn}again: halt\n ld a,5\n ld ($c100),a\n jr again`,
        irq: ' in a,($bf)\n ei\n reti',
      }),
      'a main loop that only stirs a seed': nes({
        main: ` sta $10\n${nmiOn}- inc $10\n jmp -`,
        nmi: ' lda #1\n tax\n tay\n rti',
      }),
      'a game that lives in its IRQ': sms({
        main: `${interruptsOn}again: halt\n jr again`,
        irq: ' in a,($bf)\n inc hl\n inc bc\n ei\n ret',
      }),
      'a counter that the handler keeps in a spare register': sms({
        main: `${interruptsOn}again: inc hl\n jr again`,
        irq: ' push af\n in a,($bf)\n inc ix\n pop af\n ei\n reti',
      }),
      'the alternate set': sms({
        main: `${interruptsOn}again: inc hl\n inc a\n jr again`,
        irq: " ex af,af'\n exx\n in a,($bf)\n dec hl\n exx\n ex af,af'\n ei\n reti",
      }),
      'a handler that never returns': nes({
        main: `${nmiOn}- iny\n jmp -`,
        nmi: ' ldx #$ff\n txs\n ldy #0\n jmp -',
      }),
    },
  },
  'executing-data': {
    trips: {
      'a missing return': nes({
        main: ' jsr routine',
        extra: 'routine: nop\ntable: db $ea,$ea,$ea,$60 ;!',
      }),
      'a call of a table': sms({ main: ' call table', extra: 'table: db 0,0,0,$c9 ;!' }),
      'a return into the arguments of a call': sms({
        main: ' call routine\n db "Hi",0,0,0 ;!',
        extra: 'routine: ret',
      }),
      'a jump table whose entries lack their minus one': nes({
        main: ' lda #>table\n pha\n lda #<table\n pha\n rts',
        extra: 'table: db $ea,$ea,$ea,$4c,<forever,>forever ;!',
      }),
      'a jump to fresh RAM': sms({ main: ' ld a,$c9\n ld ($c104),a\n call $c100 ;!' }),
      'a jump into padding': nes({ main: ' jmp $f000 ;!', extra: ' pad $f000\n pad $f001,$02' }),
      'falling into a binary': nes({
        main: ' jsr routine',
        extra: 'routine: nop\n incbin "driver.bin" ;!',
      }),
    },
    quiet: {
      'an opcode as data': nes({ main: ' sta $10\n db $a7,$10\nskip: db $2c\n lda #0' }),
      'a routine that begins with one': nes({
        main: ' sta $00\n jsr routine',
        extra: 'routine: hex ad 00 00\n rts',
      }),
      'code copied to RAM': nes({ main: ' lda #$60\n sta $0300\n jsr $0300' }),
      'Z80 opcodes that swallow the next instruction': sms({
        main: ' db $21\n ld a,1\n db $fe\n xor a\n db $ed,$71',
      }),
      'arguments that a routine steps past': sms({
        main: ' call routine\n db 1,2',
        extra: 'routine: pop hl\n inc hl\n inc hl\n jp (hl)',
      }),
      'a jump that is built in RAM': nes({
        main: ' lda #$4c\n sta $10\n lda #<forever\n sta $11\n lda #>forever\n sta $12\n jmp $10',
      }),
      'a music driver': nes({ main: ' jsr driver', extra: 'driver: incbin "driver.bin"' }),
      'alignment by NOPs': nes({ main: ' align 16,$ea\n nop' }),
    },
  },
  'uninitialized-video': {
    trips: {
      'name tables': nes({ main: ' jsr hide_sprites\n lda #$0a\n sta $2001 ;!' }),
      sprites: nes({ main: ' jsr clear_video\n jsr wait_for_blank\n lda #$1e\n sta $2001 ;!' }),
      'junk sent by DMA': nes({
        main: ' jsr clear_video\n jsr wait_for_blank\n jsr send_sprites\n lda #$1e\n sta $2001 ;!',
      }),
      'junk sent by a loop': nes({
        main: `${prepared} lda #$20\n sta $2006\n ldx #0\n stx $2006\n- lda $0300,x\n sta $2007\n inx\n bne -\n jsr wait_for_blank\n stx $2006\n stx $2006\n lda #$0a\n sta $2001 ;!`,
      }),
      'a sprite table with no end': sms({
        main: ' command $4000\n ld bc,$3f00\n call fill\n call clear_palette\n ld a,$c0\n out ($bf),a\n ld a,$81\n out ($bf),a ;!',
      }),
    },
    quiet: {
      'the backdrop before the display is on': nes({}),
      'junk behind a palette that is faded out': nes({
        main: ' lda #$3f\n sta $2006\n ldx #0\n stx $2006\n lda #$0f\n- sta $2007\n inx\n bne -\n lda #$0a\n sta $2001',
      }),
      'everything filled': nes({ main: prepared + showAll }),
      'sprites past the end of the list': sms({ main: displayOn }),
    },
  },
  'rom-header': {
    trips: { 'a wrong size': nes({ header: '1,0,0 ;!', chrSize: 100 }) },
    quiet: { 'a right one': sms({}) },
  },
  'ppu-warm-up': {
    trips: {
      'a setting that is never made again': nes({ early: ' lda #$10\n sta $2000 ;!' }),
      'turning the NMI on': nes({ early: ' lda #$80\n sta $2000 ;!', main: nmiOn }),
      'an address': nes({ early: ' lda #$3f\n sta $2006 ;!', main: prepared }),
      'a step of 32, made again too late': nes({
        early: ' lda #4\n sta $2000 ;!',
        main: prepared + nmiOn,
      }),
      'a scroll that is shown': nes({ early: ' lda #8\n sta $2005 ;!', main: prepared + showAll }),
    },
    quiet: {
      'turning things off': nes({ early: ' lda #0\n sta $2000\n sta $2001' }),
      'settings that are made again': nes({
        early: ' lda #$10\n sta $2000\n lda #6\n sta $2001',
        main: prepared + showAll + nmiOn,
      }),
    },
  },
  'vram-while-rendering': {
    trips: { 'an overrun': nes({ main: `${prepared}${showAll}${dawdle} sta $2007 ;!` }) },
    quiet: {
      'in time': nes({ main: `${prepared}${showAll} jsr wait_for_blank\n sta $2007` }),
      'a blank that is forced': nes({
        main: `${prepared}${showAll}${dawdle} stx $2001\n nop\n stx $2007`,
      }),
      'a scroll split': nes({
        main: `${prepared}${showAll}${dawdle} stx $2006\n stx $2005\n stx $2005\n stx $2006`,
      }),
    },
  },
  'bus-conflict': {
    trips: {
      'a write over other bytes': nes({ main: ' lda #0\n sta reset ;!', header: '1,0,$20' }),
    },
    quiet: {
      'a table': nes({ main: ' lda #0\n sta zero', extra: 'zero: db 0', header: '1,0,$20' }),
    },
  },
  'oam-decay': {
    trips: {
      'sprites sent long before': nes({
        main: `${prepared}${' jsr wait_for_blank\n'.repeat(5)} lda #$1e\n sta $2001 ;!`,
      }),
    },
    quiet: {
      'sprites sent again': nes({
        main: `${prepared}${' jsr wait_for_blank\n'.repeat(5)} jsr send_sprites\n${showAll}`,
      }),
    },
  },
  'dmc-controller-conflict': {
    trips: { 'one reading': nes({ main: `${playSample}again:\n${readPad}${dawdle} jmp again` }) },
    quiet: {
      'two readings': nes({ main: `${playSample}again:\n${readPad}${readPad}${dawdle} jmp again` }),
    },
  },
  'vram-too-fast': {
    trips: {
      'OTIR in the picture': sms({
        main: `${displayOn} command $4000\nagain: ld hl,0\n ld bc,$be\n otir ;!\n jr again`,
      }),
    },
    quiet: {
      'OUTI and JP, which take 26 T-states': sms({
        main: `${displayOn} command $4000\n ld c,$be\nagain: ld hl,0\n ld b,8\nnext: outi\n jp nz,next\n command $4000\n jr again`,
      }),
      'OTIR just after the interrupt': sms({
        main: `${displayOn} command $81e0\n in a,($bf)\n ei\nagain: halt\n command $4000\n ld hl,0\n ld bc,$40be\n otir\n jr again`,
      }),
      'OTIR with the display off': sms({
        main: ' command $4000\nagain: ld hl,0\n ld bc,$be\n otir\n jr again',
      }),
    },
  },
  'vdp-address-race': {
    trips: {
      'a status read between the bytes of a command': sms({
        main: `${interruptsOn} xor a\n out ($bf),a\n halt\n ld a,$40\n out ($bf),a ;!`,
      }),
      'a handler that moves the address': sms({
        main: `${interruptsOn} command $4000\nagain: out ($be),a ;!\n jr again`,
        irq: ' push af\n in a,($bf)\n command $c000\n pop af\n ei\n reti',
      }),
    },
    quiet: {
      'a transfer between DI and EI': sms({
        main: `${interruptsOn}again: di\n command $4000\n out ($be),a\n out ($be),a\n ei\n jr again`,
        irq: ' push af\n in a,($bf)\n command $c000\n pop af\n ei\n reti',
      }),
      'a handler that leaves it': sms({
        main: `${interruptsOn} command $4000\nagain: out ($be),a\n jr again`,
      }),
    },
  },
  'interrupt-not-acknowledged': {
    trips: { 'no status read': sms({ main: interruptsOn, irq: ' ei\n reti ;!' }) },
    quiet: {
      'a status read': sms({ main: interruptsOn }),
      'a read through a mirror of the port': sms({
        main: interruptsOn,
        irq: ' push af\n in a,($bd)\n pop af\n ei\n ret',
      }),
      'a handler that turns the interrupt off': sms({
        main: interruptsOn,
        irq: ' push af\n command $8180\n pop af\n ei\n reti',
      }),
    },
  },
};

describe.each(Object.keys(checkRules))('%s', (rule) => {
  test.each(Object.entries(cases[rule].trips))('is tripped by %s', (_, program) => {
    const line = program.source.split('\n').findIndex((text) => text.includes(';!')) + 1;
    const problems = problemsOf(program);
    expect(problems.map((problem) => [problem.rule, problem.line])).toEqual([[rule, line]]);
    expect(problems[0].message).toContain(checkRules[rule].cure);
  });

  test.each(Object.entries(cases[rule].quiet))('is quiet about %s', (_, program) => {
    expect(problemsOf(program, { options: { powerOn: 'random', seed: 3 } })).toEqual([]);
  });

  test('has an entry in the manual', () => {
    expect(readFileSync('docs/checks.md', 'utf8')).toContain(`### ${rule}\n`);
  });
});

test('a report names the variable and the frame, once for its line', () => {
  const main = ' ldx #0\n- lda scores,x\n inx\n bne -';
  const problems = problemsOf(nes({ main, extra: ' enum $0300\nscores: dsb 256\n ende' }));
  expect(problems).toHaveLength(1);
  expect(problems[0].message).toMatch(/^scores \(\$0300\) is read before.*\(Frame \d\.\)$/);
});

test('a rule can be turned off for a line, a macro call or a project', () => {
  expect(problemsOf(nes({ main: ' lda $10 ; vblank-ignore uninitialized-read' }))).toEqual([]);
  expect(problemsOf(nes({ main: ' macro seed\n lda $10\n endm\n seed ; vblank-ignore' }))).toEqual(
    [],
  );
  const twice = ' lda $10 ; vblank-ignore oam-decay ; vblank-ignore uninitialized-read';
  expect(problemsOf(nes({ main: twice }))).toEqual([]);
  const settings = { disabledRules: ['uninitialized-read'] };
  expect(problemsOf(nes({ main: ' lda $10' }), { settings })).toEqual([]);
});

test('a misspelt rule in an ignore comment is a warning', () => {
  const warningsOf = (comment) =>
    buildSource('asm6', ` org 0\n nop ; ${comment}`).diagnostics.map(({ message }) => message);
  expect(warningsOf('vblank-ignore oam-decay, uninitialised-read')).toEqual([
    "there is no rule 'uninitialised-read' to turn off; did you mean 'uninitialized-read'?",
  ]);
  expect(warningsOf('vblank-ignore oam-decay - it is sent again')).toEqual([]);
  expect(warningsOf('vblank-ignore')).toEqual([]);
});

test('a ROM with no source is checked by address', () => {
  const [problem, ...others] = problemsOf(nes({ main: ' db $2c\n lda #1\n lda $10' }), {
    withSource: false,
  });
  expect([problem.file, others]).toEqual([undefined, []]);
  expect(problem.message).toMatch(/RAM at \$0010 .* at \$C014/);
});

test('with no source, an unrolled loop is one report', () => {
  const program = sms({
    main: `${displayOn} command $4000\n ld c,$be\nagain: ld hl,0\n rept 20\n outi\n endr\n jr again`,
  });
  expect(problemsOf(program, { withSource: false }).length).toBeLessThanOrEqual(2);
});

test("a Master System header is held to the export BIOS's rules", () => {
  const { rom } = buildSource('z80asm', ' di');
  const faultsOf = (file) =>
    headerFaults('sms', file)
      .map(({ detail }) => detail)
      .join();
  expect(faultsOf(rom)).toBe('');
  expect(faultsOf(rom.subarray(0, 0x7000))).toMatch(/no Sega header/);
  expect(faultsOf(rom.with(0, 1))).toMatch(/checksum/);
  expect(faultsOf(rom.with(0x7fff, 0x3c))).toMatch(/region is 3/);
  expect(faultsOf(rom.with(0x7fff, 0x40))).toMatch(/size code/);
});
