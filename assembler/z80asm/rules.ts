import type { Rule } from '../diagnostic';

const summaries = {
  'truncated-value':
    'A value does not fit its byte, word or displacement, and loses its high bits.',
  'ignored-brackets':
    'An operand is in brackets where the instruction cannot read memory, so it is a plain value.',
  'accidental-load':
    'The brackets around the text of a #define turn a constant into a read from memory.',
  'mnemonic-as-label':
    'A colon after a bare instruction, as in `di : ei`, makes it a label, and it gives no bytes.',
  'ignored-directive': 'A line that starts with an unknown # directive, #error too, does nothing.',
  'late-name-in-condition': 'IF takes a name as 0 because its value is only known later.',
  'late-origin': 'An ORG after code moves that code too: it does not pad.',
  'misplaced-padding':
    "ALIGN or `defs n-$` misses its address, because it counts from the start of the file's bytes.",
  'overlapping-sections': 'Two sections have addresses in common.',
  'overlapping-variables': 'Two variables have addresses in common.',
  'not-in-rom': 'A section in RAM holds code or data, which the cartridge does not contain.',
  unmapped: 'Code or data is not where the console will look for it at its address.',
  'no-room-for-header': 'The program fills $7FF0 with something other than a header.',
} as const;

export type RuleName = keyof typeof summaries;

export const z80asmRules: Rule[] = Object.entries(summaries).map(([name, summary]) => ({
  name,
  summary,
}));
