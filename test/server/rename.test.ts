import { describe, expect, test } from 'vitest';
import { asm6, expectSameRom, MarkedEditor, z80asm } from './marked-text';

/** Exactly the marked places are edited, and the ROM stays the same. */
function checkRename(editor, newName = 'renamed') {
  const before = editor.build();
  const edit = editor.ask('rename', { newName });
  const places = Object.entries(edit.changes).flatMap(([uri, edits]) =>
    edits.map(({ range }) => ({ uri, range })),
  );
  editor.expectMarked(places);
  editor.apply(edit);
  expectSameRom(editor.build().rom, before.rom);
  expect(editor.build().succeeded).toBe(before.succeeded);
}

describe('rename', () => {
  test.each([
    ['a label, but not a string or a comment', 'org 0\n«go»: db "go", <«g‸o» ; go'],
    ['a local, in its scope only', 'org 0\na1:\n«@x»: bne «‸@x»\na2:\n@x: bne @x'],
    ['an argument', '«n» = 1\nmacro m v\n db v\nendm\n m «‸n»+1'],
    ['an argument that its macro ignores', '«‸n» = 1\nmacro m v\n db 0\nendm\n m «n»'],
    ['a parameter, but not a global of its name', 'macro m «v»\n db «‸v»\nendm\n m 1\nv: db 0'],
    ['a macro in capitals, however it is called', 'macro «W‸AIT»\n nop\nendm\n «wait»\n .«Wait»'],
    ['in the text of an EQU', '«‸n» = 1\nused equ «n»+1\nidle equ «n»+2\n db used'],
    ['in a branch that is not taken', '«‸n» = 1\nifdef DEBUG\n db «n»\nendif\n db 0'],
    ['in a macro that is not called', '«‸n» = 1\nmacro m\n db «n»\nendm\n db 0'],
    ['a variable that is set twice', '«n» = 1\n«‸n» = «n»+1\n db «n»'],
    ['a symbol called x, but not the register', '«‸x» = 1\n lda «x»,x\nif 0\n lda «x»,x\nendif'],
    ['a named + label', 'org 0\n beq «+sk‸ip»\n«+skip» beq +skip\n+skip rts'],
    ['in source with an error', 'org 0\n«go»: jmp «g‸o»\n lda nowhere\n lda («go»,'],
  ])('asm6: %s', (_, source) => checkRename(asm6(source)));

  test.each([
    ['a parent, also in full names', '«ma‸in»:\n@x: nop\nother: jp «main»@x'],
    ['a local, also in full names', 'main:\n«@‸x»: jr «@x»\nother: jp main«@x»'],
    ['a LOCAL of a macro', 'm macro\n local «top»\n«top»: djnz «t‸op»\n endm\n m\n m\ntop: ret'],
    ['in a #define', 'defc «‸n» = 1\n#define USED «n»+1\n#define IDLE «n»+2\n db USED'],
    ['in a branch that is not taken', 'defc «‸n» = 1\nif 0\n db «n»\nendif\n db 0'],
    ['an argument that its macro ignores', 'defc «‸n» = 1\nm macro v\n nop\n endm\n m «n»'],
    ['a local in a branch that is not taken', 'top:\n«@‸x»: nop\nif 0\n jr «@x»\nendif'],
    ['in source with an error', '«go»: jp «g‸o»\n call nowhere\n ld q,,«go»'],
    ['a parameter beside ##', 'm macro «n»\n dw row##«‸n»\n endm\nrow1: m 1'],
    [
      'a name, but not a part for ## that is spelt like it',
      'm macro n\n dw n##1\n endm\n«ro‸w»: m row\nrow1: dw «row»',
    ],
    ['a label, but not a section of its name', 'section ram\n«ra‸m»: dw «ram»'],
  ])('z80asm: %s', (_, source) => checkRename(z80asm(source)));

  test('an export changes in every module that imports it, and in no other', () => {
    checkRename(
      z80asm({
        'a.asm': 'extern «draw»\n call «dr‸aw»',
        'b.asm': 'public «draw»\n«draw»: ret',
        'c.asm': 'draw: jr draw',
      }),
    );
  });

  test("one word in a shared file takes along each module's symbol", () => {
    checkRename(
      z80asm({
        'a.asm': 'defc «SI‸ZE» = 1\ninclude "table.inc"',
        'b.asm': 'defc «SIZE» = 2\ninclude "table.inc"',
        'table.inc': ' db «SIZE»',
      }),
    );
  });

  test('a name in a shared file changes in every project that uses it', () => {
    const config = '{ "dialect": "asm6", "sources": ["main.asm"] }';
    const editor = new MarkedEditor({
      'one/main.asm': 'include "../common/ppu.inc"\n sta «MA‸SK»',
      'two/main.asm': 'include "../common/ppu.inc"\n stx «MASK»',
      'three/main.asm': 'MASK = 1\n sty MASK',
      'common/ppu.inc': '«MASK» = $2001',
      'one/vblank.json': config,
      'two/vblank.json': config,
      'three/vblank.json': config,
    });
    const { changes } = editor.ask('rename', { newName: 'PPUMASK' });
    editor.expectMarked(
      Object.entries(changes).flatMap(([uri, edits]) => edits.map(({ range }) => ({ uri, range }))),
    );
  });

  test.each([asm6, z80asm])('a local keeps its @', (open) => {
    const editor = open('org 0\nmain:\n@‸x: dw @x');
    expect(editor.ask('prepareRename').placeholder).toBe('@x');
    editor.apply(editor.ask('rename', { newName: 'again' }));
    expect(editor.texts['main.asm']).toBe('org 0\nmain:\n@again: dw @again');
  });

  test.each([
    [asm6, 'org 0\no‸ne: nop\ntwo: nop', 'two', 'two is already defined at main.asm:3.'],
    [asm6, 'o‸ne = 1\ntwo = 1\n db one', 'two', 'two is already defined at main.asm:2.'],
    [asm6, 'org 0\no‸ne: nop', 'LDA', 'LDA is a reserved word.'],
    [asm6, 'org 0\no‸ne: nop', '1st', '1st is not a valid name.'],
    [asm6, 'org 0\n‸- bne -', 'loop', '- has no name to change.'],
    [asm6, ' n‸op', 'skip', 'There is no symbol here to rename.'],
    [asm6, 'o‸ne = 1\n asl one', 'a', 'Renaming one to a would change the ROM.'],
    [asm6, 'org 1\no‸ne:\nmacro m\nown: db one\nendm\n m', 'own', /would change what another name/],
    [z80asm, 'o‸ne: nop', 'hl', 'hl is a register.'],
    [z80asm, 'main:\n@o‸ne: nop\n@two: nop', '@two', '@two is already defined at main.asm:3.'],
    [z80asm, 'm macro n\n dw row##n\n endm\nro‸w1: m 1', 'line1', 'puts its name together'],
    [z80asm, 'm macro n\n.row##n nop\n endm\n m 1\n dw ro‸w1', 'line1', 'puts its name together'],
    [z80asm, 'm macro n\n ifdef n##1\n endif\n endm\nro‸w1: m row', 'top', 'puts its name'],
  ])('refusal %#', (open, source, newName, reason) => {
    expect(() => open(source).ask('rename', { newName })).toThrow(reason);
  });

  test("a project's define is not the source's to rename", () => {
    const editor = asm6(' db DEB‸UG', { config: { defines: { DEBUG: 1 } } });
    expect(() => editor.ask('prepareRename')).toThrow('DEBUG is not defined in the source');
  });
});
