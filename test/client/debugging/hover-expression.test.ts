import { expect, test } from 'vitest';
import { hoverExpression } from '../../../client/debugging/hover-expression';

test.each([
  ['asm6', '  lda sco|re,x', 'score'],
  ['asm6', '  bne @lo|op', '@loop'],
  ['asm6', 'ma|in: nop', 'main'],
  ['asm6', '  sta $03|00', '[$0300]'],
  ['asm6', '  bit $20|02', '[$2002]'],
  ['asm6', '  and $1|0', '[$10]'],
  ['asm6', '  and #$1|0', '$10'],
  ['asm6', '  lda #$0|3', '$03'],
  ['asm6', '  jmp $80|00', '$8000'],
  ['asm6', '  nop ; sco|re', undefined],
  ['asm6', '  db "sco|re"', undefined],
  ['z80asm', '  and $1|0', '$10'],
  ['z80asm', '  adc $1|0', '$10'],
  ['z80asm', '  bit |3,a', '3'],
  ['z80asm', '  ld a,($c0|00)', '[$c000]'],
  ['z80asm', '  ld hl,$c0|00', '$c000'],
  ['z80asm', '  out ($b|f),a', '$bf'],
  ['z80asm', '  ld a,(h|l)', '[hl]'],
  ['z80asm', '  jp (h|l)', 'hl'],
  ['z80asm', '  inc (i|x+3)', '[ix+3]'],
])('in %s, hovering in %j evaluates %s', (language, marked, expression) => {
  const found = hoverExpression(marked.replace('|', ''), marked.indexOf('|'), language);
  expect(found?.expression).toBe(expression);
});
