import { describe, expect, test } from 'vitest';
import { asm6, dedent, z80asm } from './marked-text';

/** Each line's comment is what its hint should say. */
function checkHints(open, source) {
  const editor = open(source.replace(/ *;.*/g, ''));
  const hints = editor.ask('inlayHint', { range: editor.wholeRange });
  const lines = editor.texts['main.asm'].split('\n');
  hints.forEach(({ position, label }) => (lines[position.line] += ` ; ${label.trim()}`));
  expect(lines.join('\n')).toBe(dedent(source));
}

describe('hints', () => {
  test('asm6', () => {
    checkHints(
      asm6,
      `
      enum $10
      total dsb 2 ; 2 bytes at $0010
      ende
      macro load from
        lda from ; 2 bytes, 3 cycles or 3 bytes, 4 cycles
        tax ; 1 byte, 2 cycles
      endm
        org $80F0
      top:
        lda $0301,y ; 3 bytes, 4-5 cycles
        bne top ; 2 bytes, 2/3 cycles
        load total ; 3 bytes, 5 cycles
        load $0300 ; 4 bytes, 6 cycles
        rept 4 ; 4 bytes, 8 cycles
          nop ; 1 byte, 2 cycles
        endr
        bne top ; 2 bytes, 2/4 cycles
        db 1, 2, 3 ; 3 bytes
        pad $8200 ; 251 bytes free`,
    );
  });

  test('z80asm', () => {
    checkHints(
      z80asm,
      `
      top:
        ld a,(hl) \\ inc hl ; 2 bytes, 13 T-states
        djnz top ; 2 bytes, 8/13 T-states
        ld bc,de ; 2 bytes, 8 T-states
        otir ; 2 bytes, 16/21 T-states
        ret z ; 1 byte, 5/11 T-states`,
    );
  });

  test('line up', () => {
    const editor = asm6(' nop\n lda $1234,x');
    const ends = editor
      .ask('inlayHint', { range: editor.wholeRange })
      .map(({ position, label }) => position.character + label.search(/\S/));
    expect(ends).toEqual([36, 36]);
  });

  test('are off unless asked for', () => {
    const editor = asm6(' nop', { settings: { costHints: undefined } });
    expect(editor.ask('inlayHint', { range: editor.wholeRange })).toEqual([]);
  });
});

function statusOf(editor) {
  return editor.ask('vblank/status', { selection: editor.markedRange });
}

describe('a selection', () => {
  const nested = 'macro one\n inx\nendm\nmacro two\n one\n one\nendm\n';
  test.each([
    [asm6, 'org 0\n nop\n«- dex\n bne -\n» nop', '3 bytes, 4-5 cycles'],
    [asm6, ' ld«a #1\n t»ax\n nop', '3 bytes, 4 cycles'],
    [asm6, `${nested}« two\n two»\n two`, '4 bytes, 8 cycles'],
    [asm6, `«${nested} two»\n two`, '2 bytes, 4 cycles'],
    [asm6, 'macro m\n« inx\n iny»\nendm\n m\n m', '2 bytes, 4 cycles'],
    [asm6, '«rept 1000\n nop\nendr»', '1,000 bytes, 2,000 cycles'],
    [asm6, '«; nothing\n» nop', undefined],
    [z80asm, 'm macro\n push hl\n endm\n« m\n call z,0\n db 0»', '5 bytes, 21-28 T-states'],
  ])('%#', (open, source, text) => {
    expect(statusOf(open(source)).selection?.text).toBe(text);
  });
});

describe('free bytes', () => {
  test('are those of the NES bank at the cursor', () => {
    const banks =
      ' db "NES",$1a,2,0\n dsb 10\n org $8000\n nop\n pad $c000\n«»\n dw 1, 2\n pad $10000';
    expect(statusOf(asm6(banks)).bank).toEqual({ name: 'PRG bank 1', size: 16384, free: 16380 });
  });

  test('are those of the Master System bank at the cursor', () => {
    const banks = ' org 0\n nop\n section BANK_02\n org $8000\n«» db 1, 2, 3';
    expect(statusOf(z80asm(banks)).bank).toEqual({ name: 'Bank 2', size: 16384, free: 16381 });
  });
});

test.each([
  [asm6, 'org 0\nmain: jsr draw\n jsr draw\nidle: bne idle\n rts\ndraw: rts\nbytes: db 0', 9],
  [z80asm, 'main: call draw\n call draw\nidle: jr nz,idle\n ret\ndraw: ret\nbytes: db 0', 9],
])('each routine has its size and references above it', (open, source, size) => {
  const titles = open(source)
    .ask('codeLens')
    .map(({ command }) => command.title);
  expect(titles).toEqual([`${size} bytes, 0 references`, '1 byte, 2 references']);
});

test("a label at the end of a module is not the next module's routine", () => {
  const editor = z80asm({
    'main.asm': 'main: ‸jp art_end\nart: db 1\nart_end:',
    'b.asm': 'draw: ret',
  });
  expect(editor.ask('codeLens').map(({ range }) => range.start.line)).toEqual([0]);
});

test.each([
  [
    asm6,
    'enum 0\nlives dsb 1\nende\ntemp = 1\nMAX = 3\norg $8000\nold: lda lives\n rts\nnew: lda «lives»\n cmp #MAX\n sta $2000\n sta «temp»\n ‸jmp («temp»)\n inc lives',
    ['lives', '[temp]', 'word[temp]'],
  ],
  [
    z80asm,
    'defvars $c000 {\nlives ds.b 1\n}\ntemp = $c010\nmain: ld hl,«lives»\n ld («temp»),hl\n ‸ld a,(«temp»)',
    ['lives', 'word[temp]', '[temp]'],
  ],
])('inline values are the RAM that the routine has used so far', (open, source, expressions) => {
  const editor = open(source);
  const stoppedLocation = { start: editor.position, end: editor.position };
  const values = editor.ask('inlineValue', {
    range: editor.wholeRange,
    context: { stoppedLocation },
  });
  editor.expectMarked(values);
  expect(values.map(({ expression }) => expression)).toEqual(expressions);
});
