/** Corners of the dialect that cases.jsonl leaves out. Each result is the original program's. */
import { expect, test } from 'vitest';
import { assemble, hexOf } from './support';

const FAILS = 'an error';

function outcome(source, dialect) {
  const files = { 'main.asm': `org 0\n${source}`, 'x.bin': Uint8Array.of(0xf0, 0xf1, 0xf2, 0xf3) };
  const { rom, diagnostics } = assemble(files, { dialect });
  return diagnostics.some(({ severity }) => severity === 'error') ? FAILS : hexOf(rom);
}

test.each([
  ['db "A"1,"A"h', '4241'],
  ["db 0+'a'b,0+''',0+'\\''", '612727'],
  ['dw 99999999999999999999999&255', 'ff00'],
  ['k equ 5\ndw $1k', '1500'],
  ['k .= 1\nj .equ 2\ndb k,j', '0102'],
  ['- = 1\ndb -', '01'],
  ['-- equ 1\n-- nop', 'ea'],
  ['db gone+lost*-1', '00'],
  ['db gone+lost+-1', FAILS],
  ['db gone,-1', FAILS],
  ['lda +\nincbin "x.bin",1,2', 'ad0000f1f2'],
  ['macro bump\ninx\nendm\nBUMP: nop\nbump', FAILS],
  ['macro m\nbeq +\n+ beq +\n+ nop\nendm\nm', 'f000f000ea'],
  ['macro m\nrept 2\nendm\nm\nnop\nendr', 'eaea'],
  ['macro m p,q\ndb p,q\nendm\nm 1,,2', '0102'],
  ['rept 1\nmacro m\ninx\nendm\nendr\nm', 'e8'],
  ['ifdef LDA\ninx\nendif\nifdef lda\niny\nendif', 'e8'],
  ['enum 5\nenum 9\nende\ndw $', '0000'],
  ['ifndef G\nG = 1\njmp e\ne:\nendif', '4c0000'],
  ['macro m p,q\np\ndb q\nendm\nm db "a,b",2', '612c6202'],
  ["macro m p\ndb p\nendm\nm 1+'a'+1", FAILS],
  ['lda +:\n+', FAILS],
  ['-:nop\nbne -:', 'ead0fd'],
  ['alias equ real\njmp real\nalias: nop', '4c0300ea'],
  ['fillvalue 300\ndsb 1', FAILS],
  ['macro m p,p\ndb p\nendm\nm 1,2', '01', '02'],
  ['lda 1+a:2\nlda a:#1\nlda #a:1', FAILS, 'ad0300ad0100a901'],
  ['lda 0040h\nlda ($0040)\nlda $0040+(2)', 'a540a540a542', 'ad4000ad4000a542'],
  ['.\nl .\n. nop', 'ea'],
  ['k equ 5\ndb -k', 'fb'],
  ['k equ 5\ndb -k\ndw e\ne:', 'fb0300', FAILS],
  ['k equ +\ndb k,k\n+', FAILS, '0202'],
  ['macro m p\ndb p,p\nendm\nm +\n+', FAILS, '0202'],
  ['brk $0001', '0001', FAILS],
])('%j', (source, classic, fork = classic) => {
  expect([outcome(source, 'asm6'), outcome(source, 'asm6f')]).toEqual([classic, fork]);
});
