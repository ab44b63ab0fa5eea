import { describe, expect, test } from 'vitest';
import { asm6, uriOf, z80asm } from './marked-text';

function labelsOf(editor, typed) {
  return editor.ask('completion', {}, typed).items.map(({ label }) => label);
}

describe('completion', () => {
  const locals = 'org 0\none:\n@first: nop\ntwo:\n@second: nop\n';
  test.each([
    ['operations', asm6, 'macro wait\nendm\nn = 1\n ‸', 'lda dsb wait', 'n slo ld'],
    ['after a label', asm6, 'top: l‸', 'lda', 'top'],
    ['in capitals', asm6, ' LD‸', 'LDA', 'lda'],
    ['with a dot', asm6, ' .d‸', '.db', 'db'],
    [
      'locals in scope',
      asm6,
      `${locals} bne ‸\n@third: rts`,
      'one two @second @third',
      '@first lda',
    ],
    ['index registers', asm6, 'n = 1\n lda n,‸', 'x y', 'n'],
    ['after #', asm6, 'lives = 1\n lda #li‸', 'lives', ''],
    ['parameters in their macro', asm6, 'macro a1 p\nendm\nmacro a2 q\n lda ‸\nendm', 'q', 'p'],
    ['hardware registers', asm6, ' sta PPU‸', 'PPUCTRL PPUMASK', 'OAMDMA'],
    ['nothing just after a division', asm6, 'n = 1\n lda 4/‸', '', 'n'],
    ['nothing in a comment', asm6, 'n = 1\n lda 0 ; ‸', '', 'n lda'],
    ['nothing in a string', z80asm, 'n = 1\n db "‸"', '', 'n'],
    ['Z80 operations', z80asm, ' ‸', 'ld djnz defc', 'jsr'],
    ['after a separator', z80asm, ' nop \\ d‸', 'djnz', 'de'],
    ['Z80 registers', z80asm, 'n = 1\n ld ‸', 'a hl n', 'nz'],
    ['conditions', z80asm, `${locals} jr ‸`, 'nz c two @second', 'hl po @first'],
    ['ports', z80asm, ' out (VD‸', 'VDP_DATA', 'MAPPER_SLOT2'],
  ])('%s', (_, open, source, offered, withheld) => {
    const labels = labelsOf(open(source));
    expect(offered.split(' ').filter((label) => label && !labels.includes(label))).toEqual([]);
    expect(withheld.split(' ').filter((label) => labels.includes(label))).toEqual([]);
  });

  test("another module's export comes with its EXTERN, and its private names not at all", () => {
    const editor = z80asm({
      'a.asm': '; Title\n  extern other\n call dr‸',
      'b.asm': 'public draw, other\ndraw:\nother:\ndrop: ret',
    });
    const { items } = editor.ask('completion');
    const draw = items.find(({ label }) => label === 'draw');
    expect(items.map(({ label }) => label)).not.toContain('drop');
    editor.apply({ changes: { [uriOf('a.asm')]: [draw.textEdit, ...draw.additionalTextEdits] } });
    expect(editor.texts['a.asm']).toBe('; Title\n  extern other\n  extern draw\n call draw');
    expect(editor.problems.filter(({ severity }) => severity === 1)).toEqual([]);
  });

  test.each([asm6, z80asm])('paths', (open) => {
    const files = { 'art/font.chr': 'x', 'art/big/logo.chr': 'x' };
    const editor = open({ 'main.asm': ' incbin "art/«fo‸»"', ...files });
    const { items } = editor.ask('completion');
    expect(items.map(({ label }) => label).sort()).toEqual(['big/', 'font.chr']);
    editor.expectMarked([items[0].textEdit]);
  });

  test('a line that is newer than the build is in the scope where it was put in', () => {
    const editor = asm6('org 0\none:\n@first: nop\ntwo:\n@second: nop');
    editor.position = { line: 9, character: 6 };
    expect(labelsOf(editor, { text: ' bne @', lineInBuild: 2 })).toEqual(['@first']);
  });

  test('instructions come before directives, and borrowed ones last', () => {
    const { items } = z80asm(' re‸').ask('completion');
    const order = items
      .filter(({ label }) => ['req', 'rept', 'ret'].includes(label))
      .sort((left, right) => left.sortText.localeCompare(right.sortText));
    expect(order.map(({ label }) => label)).toEqual(['ret', 'rept', 'req']);
  });

  test('half a mnemonic in the last build hides no locals', () => {
    const editor = asm6('org 0\none:\n@above: nop\n bn\n@below: nop\ntwo:\n@other: nop');
    editor.position = { line: 3, character: 6 };
    expect(labelsOf(editor, { text: ' bne @', lineInBuild: 3 })).toEqual(['@above', '@below']);
  });

  test('the list of operations is whole, so the editor need not ask again at each letter', () => {
    expect(z80asm(' l‸').ask('completion').isIncomplete).toBe(false);
  });

  test('a long list is cut short, but never before the best matches', () => {
    const constants = Array.from({ length: 500 }, (_, index) => `a_size${index} = 1`).join('\n');
    const { items, isIncomplete } = asm6(`${constants}\nsize = 2\n db si‸`).ask('completion');
    expect(isIncomplete).toBe(true);
    expect(items.map(({ label }) => label)).toContain('size');
  });
});

describe('signature help', () => {
  test.each([
    [asm6, 'macro put to, value\nendm\n put ‸', 'put «to», value'],
    [asm6, 'macro put to, value\nendm\n put 1, 2‸', 'put to, «value»'],
    [asm6, 'macro put to, value\nendm\n put "a,b"‸, 2', 'put «to», value'],
    [z80asm, 'put macro to, value\n endm\n put 1,‸', 'put to, «value»'],
    [z80asm, '#define RGB(red,green) red|green\n db RGB((1+2),‸', 'RGB(red, «green»)'],
    [z80asm, ' ld a,‸', undefined],
  ])('%#', (open, source, expected) => {
    const help = open(source).ask('signatureHelp');
    const shown = help?.signatures.map(({ label, parameters }) => {
      const [start, end] = parameters[help.activeParameter].label;
      return `${label.slice(0, start)}«${label.slice(start, end)}»${label.slice(end)}`;
    });
    expect(shown?.[0]).toBe(expected);
  });
});
