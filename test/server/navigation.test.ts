import { describe, expect, test } from 'vitest';
import { asm6, nameOf, z80asm } from './marked-text';

function checkDefinition(editor) {
  editor.expectMarked(editor.ask('definition'));
}

function checkReferences(editor, includeDeclaration = true) {
  editor.expectMarked(editor.ask('references', { context: { includeDeclaration } }));
}

describe('definition', () => {
  test.each([
    ['a label', 'org $8000\n«wait»: bit $2002\n bpl wa‸it'],
    ['with the cursor just after the name', 'org $8000\n«wait»: bpl wait‸'],
    ['a local in its own scope', 'org $8000\none:\n@x: nop\ntwo:\n«@x»: bne ‸@x\nthree:\n@x: nop'],
    ['the next + label', 'org $8000\n+ nop\n beq ‸+\n++ nop\n«+» nop\n+ nop'],
    ['the last - label', 'org $8000\n- nop\n«-» nop\n bne ‸-\n- nop'],
    ['a macro parameter', 'value = 1\nmacro put «to», v\n sta t‸o\nendm\n put 1, 2'],
    ['a macro', 'macro «WAIT»\n nop\nendm\n wa‸it'],
    ["a macro's argument", '«score» = 5\nmacro put to\n sta to\nendm\n put sc‸ore'],
    ["a macro's own label", 'org 0\nloop:\nmacro m\n«loop»: bne lo‸op\nendm\n m\n m'],
    ['the branch that was taken', 'if 0\nspeed = 1\nelse\n«speed» = 2\nendif\n db spe‸ed'],
    ['from a branch that was not', '«speed» = 2\nif 0\n db spe‸ed\nendif\n db 0'],
    ['past an error', 'org $8000\n lda (1,\n jmp en‸d\n bad bad\n«end»: rts'],
    ['after text that is not ASCII', 'org 0\n«end»: db "é😀", <en‸d'],
  ])('asm6: %s', (_, source) => checkDefinition(asm6(source)));

  test.each([
    ['a local', 'one:\n@x: nop\ntwo:\n«@x»: djnz ‸@x'],
    ['a local by its full name', 'one:\n«@x»: nop\ntwo: jp one@‸x'],
    ['a label with a dot', '.«loop» djnz lo‸op'],
    ['a macro parameter', 'send macro «value»\n ld a,val‸ue\n endm\n send 1'],
    ['a variable', 'defvars $c000 {\n «lives» ds.b 1\n}\n ld a,(liv‸es)'],
    ['a #define', '#define «TWICE»(n) n*2\n db TWI‸CE(2)'],
    ['from a macro that is never called', '«top»: nop\nm macro\n jp to‸p\n endm'],
    ['past an error', ' ld q,,\n jp en‸d\n«end»: ret'],
  ])('z80asm: %s', (_, source) => checkDefinition(z80asm(source)));

  test('an EXTERN leads to the PUBLIC, not to a private name of another module', () => {
    checkDefinition(
      z80asm({
        'main.asm': 'extern draw\n call dr‸aw',
        'other.asm': 'draw: ret',
        'video.asm': 'public draw\n«draw»: ret',
      }),
    );
  });

  test.each([
    [asm6, ' include "Lib\\pa‸d.inc"'],
    [z80asm, ' include "lib/pa‸d.inc"'],
  ])('a path leads to its file', (open, source) => {
    const [target] = open({ 'main.asm': source, 'lib/pad.inc': ' nop' }).ask('definition');
    expect(nameOf(target.uri)).toBe('lib/pad.inc');
  });
});

describe('references', () => {
  test('cross files and macro arguments, and count a macro body once', () => {
    checkReferences(
      asm6({
        'main.asm': `
          include "ram.inc"
          macro bump where
            inc where
            inc «score»
          endm
            bump «sc‸ore»
            bump «score»+1 ; score
            db "score"`,
        'ram.inc': 'enum 0\n«score» dsb 2\nende',
      }),
    );
  });

  test('can leave out the declarations', () => {
    const files = { 'a.asm': 'public go\ng‸o: jp «go»', 'b.asm': 'extern go\n call «go»' };
    checkReferences(z80asm(files), false);
  });

  test('stay in their module when another has the same name', () => {
    checkReferences(z80asm({ 'a.asm': '«lo‸op»: jr «loop»', 'b.asm': 'loop: jr loop' }));
  });

  test('to a constant in a shared header are found in every module', () => {
    checkReferences(
      z80asm({
        'a.asm': 'include "ports.inc"\n out («V‸DP»),a',
        'b.asm': 'include "ports.inc"\n in a,(«VDP»)',
        'ports.inc': 'defc «VDP» = $be',
      }),
    );
  });

  test.each([asm6, z80asm])('are highlighted, the definition as a write', (open) => {
    const editor = open('org 0\n«table»: dw «ta‸ble», «table»');
    const highlights = editor.ask('documentHighlight');
    editor.expectMarked(highlights);
    expect(highlights.map(({ kind }) => kind)).toEqual([3, 2, 2]);
  });
});

const nesProgram = `
  SPEED = 2
  macro twice routine
    jsr routine
    jsr routine
  endm
    org $8000
  ; The start.
  ; It never ends.
  reset:
    ldx #0
  clear:
    dex
    bne clear
  @idle:
    twice draw
    jmp reset

  draw:
    jmp finish
  finish:
    rts
    pad $FFFA
  vectors:
    dw draw, reset, reset`;

const smsProgram = `
  defc SPEED = 2
  twice macro routine
    call routine
    call routine
  endm
    org 0
  ; The start.
  ; It never ends.
  reset:
    ld b,0
  clear:
    nop
    djnz clear
  @idle:
    twice draw
    jp reset

  draw:
    jp finish
  finish:
    ret
    align 256
  vectors:
    dw draw, reset, reset`;

describe.each([
  ['asm6', asm6, nesProgram],
  ['z80asm', z80asm, smsProgram],
])('the structure of %s', (_, open, program) => {
  test('the outline nests locals and loops in their routine', () => {
    const shown = open(program)
      .ask('documentSymbol')
      .map(({ name, range, children }) =>
        [
          name,
          `${range.start.line}-${range.end.line}`,
          ...children.map((child) => child.name),
        ].join(' '),
      );
    expect(shown).toEqual([
      'SPEED 0-0',
      'twice 1-4',
      'reset 8-15 clear @idle',
      'draw 17-18',
      'finish 19-20',
      'vectors 22-23',
    ]);
  });

  test('macros, comments and routines fold', () => {
    const folds = open(program).ask('foldingRange');
    expect(folds.map(({ startLine, endLine }) => `${startLine}-${endLine}`).join()).toBe(
      '1-3,6-7,8-15,17-18,19-20,22-23',
    );
  });

  test('a region folds', () => {
    const folds = open('; region sound\n nop\n nop\n; endregion').ask('foldingRange');
    expect(folds).toEqual([{ startLine: 0, endLine: 3, kind: 'region' }]);
  });

  test('workspace symbols match scattered letters', () => {
    const found = open(program).ask('workspace/symbol', { query: 'rs' });
    expect(found.map(({ name }) => name).sort()).toEqual(['reset', 'vectors']);
  });

  test('the call hierarchy follows macros, jumps and vectors', () => {
    const editor = open(program.replace('draw:', 'dr‸aw:'));
    const [item] = editor.ask('prepareCallHierarchy');
    const show = ({ from, to, fromRanges }) =>
      `${(from ?? to).name} ${fromRanges.map(({ start }) => start.line).join()}`;
    const incoming = editor.ask('callHierarchy/incomingCalls', { item });
    expect(incoming.map(show)).toEqual(['reset 14', 'vectors 23']);
    expect(editor.ask('callHierarchy/outgoingCalls', { item }).map(show)).toEqual(['finish 18']);
    const fromReset = editor.ask('callHierarchy/outgoingCalls', { item: incoming[0].from });
    expect(fromReset.map(show)).toEqual(['draw 14']);
  });
});
