import { expect, test } from 'vitest';
import { asm6, dedent, expectSameRom, uriOf, z80asm } from './marked-text';

const spaces = { tabSize: 2, insertSpaces: true };

function checkFormat(editor, expected, options = spaces) {
  const { rom } = editor.build();
  editor.apply({ changes: { [uriOf('main.asm')]: editor.ask('formatting', { options }) } });
  expect(editor.texts['main.asm']).toBe(dedent(expected));
  expectSameRom(editor.build().rom, rom);
  expect(editor.ask('formatting', { options })).toEqual([]);
}

test('asm6 gets its columns', () => {
  checkFormat(
    asm6(`
      X1 = 1 ; one
      LONGER   EQU 2  ; two

      enum 0
         a1 dsb 1
       second    dsw 1
      ende

       org $8000
        main:   
          lda   #1 ; load
                     ; and more
          sta a1,x      ; store
       ; about the loop
      -  dex
      bne -
          if X1
          db "a  ;b" ,  1
            else
          nop
       endif`),
    `
      X1     = 1    ; one
      LONGER EQU 2  ; two

      enum 0
          a1     dsb 1
          second dsw 1
      ende

          org $8000
      main:
          lda #1    ; load
                    ; and more
          sta a1,x  ; store
          ; about the loop
      -   dex
          bne -
          if X1
            db "a  ;b" ,  1
          else
            nop
          endif`,
  );
});

test("z80asm keeps the file's habit of a column for operands", () => {
  checkFormat(
    z80asm(`
      defvars $c000 {
       one ds.b 1
         three ds.w 1
      }
      send macro value
       ld   a,value
      endm
      top: ld   a,1 // first
        or   a
        ex af,af' ; swap
           call top
        send(5)
        db 1, \\
             2`),
    `
      defvars $c000 {
        one   ds.b 1
        three ds.w 1
      }
      send macro value
        ld   a,value
      endm
      top: ld   a,1  // first
        or   a
        ex   af,af'  ; swap
        call top
        send(5)
        db 1, \\
             2`,
  );
});

test('tabs are used if the editor uses them, and line ends are left alone', () => {
  checkFormat(
    asm6('org 0\r\ntop: nop ; a\r\n    lda #1 ; b\r\n'),
    'org 0\r\ntop:\tnop\t; a\r\n\tlda #1\t; b\r\n',
    { tabSize: 8, insertSpaces: false },
  );
});

test("a file's usual column for comments is kept", () => {
  const tidy = [
    '  nop         ; a',
    '',
    '  inx         ; b',
    '  iny         ; c',
    '  dex         ; d',
  ];
  const long = '  lda #1+2+3+4+5 ; e';
  checkFormat(asm6([...tidy.with(4, '  dex ; d'), long].join('\n')), [...tidy, long].join('\n'));
});

test('a block that ends on its own line indents nothing', () => {
  checkFormat(
    z80asm('  defgroup { one, two }\n     nop\n  nop\n  nop'),
    '  defgroup { one, two }\n  nop\n  nop\n  nop',
  );
});

test('blanks between a lone CR and an LF stay, as they keep two lines apart', () => {
  checkFormat(z80asm('  nop\r \n    nop'), '  nop\r \n  nop');
});

test('a range is formatted alone', () => {
  const editor = asm6('  nop\n  nop\n     inx\n«     iny»');
  const edits = editor.ask('rangeFormatting', { options: spaces, range: editor.markedRange });
  editor.apply({ changes: { [uriOf('main.asm')]: edits } });
  expect(editor.texts['main.asm']).toBe('  nop\n  nop\n     inx\n  iny');
});

test('a misspelt mnemonic is not moved to where labels go', () => {
  checkFormat(asm6('  nop\n  nop\n    inxx'), '  nop\n  nop\n  inxx');
});

test('comments that are lined up stay, in a file with no usual column', () => {
  const source = 'top:\n  nop                 ; wait\n\n  jp top ; again\n';
  checkFormat(z80asm(source), source);
});

test('named binaries line up as data does', () => {
  const editor = z80asm({
    'main.asm': '  nop\nmap: binary "a.bin"\npalette: incbin "a.bin"\nbinary "a.bin"',
    'a.bin': Uint8Array.of(1),
  });
  checkFormat(editor, '  nop\nmap:     binary "a.bin"\npalette: incbin "a.bin"\nbinary "a.bin"');
});

test("one table's comments do not set the column for the whole file", () => {
  const source = '  nop  ; a\n\n  db 1, 2, 3  ; b\n  db 4        ; c\n  db 5        ; d\n';
  checkFormat(z80asm(source), source);
});

test("a table that is too wide for the file's column stays lined up", () => {
  const usual = '  nop    ; a\n  nop    ; b\n\n  nop    ; c\n\n';
  const source = `${usual}  db 1, 2, 3  ; d\n  db 4        ; e\n`;
  checkFormat(z80asm(source), source);
});

test("a block's body is indented as the file's other blocks are, whatever the tab size", () => {
  checkFormat(
    asm6('    nop\n    if 1\n        inx\n    endif\n    if 1\n    iny\n    endif'),
    '    nop\n    if 1\n        inx\n    endif\n    if 1\n        iny\n    endif',
  );
});

test('source with errors is left alone, with no complaint, if it would be read otherwise', () => {
  const editor = z80asm('stray\nmain:\n  nop\n  nop');
  expect(editor.ask('formatting', { options: { tabSize: 4, insertSpaces: true } })).toEqual([]);
});
