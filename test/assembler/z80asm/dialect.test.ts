/** Corners of the dialect that the cases leave out. */
import { describe, expect, test } from 'vitest';
import { link } from './helpers';

describe('as z88dk-z80asm 2.4 gives', () => {
  test.each([
    ['nop\nnop\nrept $\ndefb 1\nendr', '00000101'],
    ['nop\nif $=1\ndefb 7\nendif', '0007'],
    ['dw 1<<32>>32,(1<<40)>>38,1<<64,256>>64', '0100040001000001'],
    ['dq 2**63/2**40,3**50', '000080ffc9e39dd0'],
    ['defc k=1<<31\ndq k>>16', '0080ffff'],
    ['dq 99999999999,99999999999999999999999', 'ffe77648ffffffff'],
    ['one: nop\ntwo:\ndefc k=-one+two+1\ndefs k,9', '000909'],
    ['w: nop\n@a: nop\nx: dw @a,@a\n@a: nop', '00000100060000'],
    ['mm macro\ndb 1\nendm\nmm db 3', '0103'],
    ['mm macro n\n.lbl##n nop\ndw lbl##n\nendm\nnop\nmm $10', '00000100'],
    [
      'inner macro\ndw spot\nendm\nouter macro\nlocal spot\nnop\nspot: inner\nendm\nouter',
      '000100',
    ],
    ['#define G(v) if v \\ db 1 \\ else \\ db 2 \\ endif\nG(0)\nG(1)', '0201'],
    ['#define G(v) v*2\ndb (G 1)+2', '04'],
    ['mm macro\nrept 3\ndb 1\nexitm\nendr\ndb 2\nendm\nmm', '0102'],
    ['reptc v,ab+$10\ndb v\nendr', '61622b3136'],
    ['defvars 5 {\nx ds.b -1\ny }\ndb y', '04'],
    ['nop\nsection s\nalign 4\nx:\nsection t\nalign 8\ndw x', '00000000000000000100'],
    ['ld hl,sp-2\nld de,sp+200', '21feff39eb21c80039eb'],
    ['z: jp z\njp z,z', 'c30000ca0000'],
    [{ 'a.asm': 'extern x\nx: nop', 'b.asm': 'extern x\ndw x' }, '000000'],
  ])('%j', (input, hex) => {
    expect(link(input)).toMatchObject({ hex, errors: [] });
  });

  test.each([
    ['ld bc,de', 1],
    ['jp eq,0', 1],
    ['mov a,b \\ cmp 1 \\ sub a,b', 0],
  ])('%j without synthetic instructions', (source, errors) => {
    expect(link(source, { refusesSynthetic: true }).errors).toHaveLength(errors);
  });
});

describe('where 2.4 has a fault', () => {
  test.each([
    ['#define X 2\nifdef X\ndb 1\nendif', '01'],
    ['mm macro p,q\ndb p,q\nendm\ndefc q=7\nmm q,2', '0702'],
    [{ 'a.asm': 'mm macro\ninclude "a.inc"\ndb 2\nendm\nmm', 'a.inc': 'db 1' }, '0102'],
    ['db "\\x012"', '0132'],
    ['org $100\njr $105', '1803'],
    ['org $100\nnop\nphase $c000\ndw $\ndephase', '0000c0'],
    [{ 'a.asm': 'nop', 'b.asm': 'align 4\nx: dw x' }, '000000000400'],
    ['org 5\nx: db 10/x', '02'],
  ])('%j', (input, hex) => {
    expect(link(input)).toMatchObject({ hex, errors: [] });
  });
});

describe('files as people save them', () => {
  const source = 'start: ld a,1 ; größe\n jp start\n';

  test.each([
    ['UTF-16', Buffer.from(`\ufeff${source}`, 'utf16le')],
    ['Latin-1', Buffer.from(source, 'latin1')],
    ['lone CRs', source.replaceAll('\n', '\r')],
  ])('%s', (_, content) => {
    expect(link({ 'main.asm': content })).toMatchObject({ hex: '3e01c30000', errors: [] });
  });

  test('a Windows path', () => {
    const files = {
      'main.asm': 'include "Données\\New Tiles.INC"',
      'données/new tiles.inc': 'nop',
    };
    expect(link(files)).toMatchObject({ hex: '00', errors: [] });
  });
});
