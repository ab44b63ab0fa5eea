import type { Rule } from '../diagnostic';

/** What the originals assemble without a word, though the bytes are almost surely not what was meant. */
const summaries = {
  'mistyped-instruction': 'A misspelt mnemonic or macro name, such as inxx, is taken for a label.',
  'lost-immediate': 'An operand with # is assembled as an address, as in lda #$1234 or sta #$20.',
  'lost-indirection': 'Brackets only group, as in lda ($0345),y or lda ($20),x.',
  'missing-nameless-label': 'A + or - label is not defined on the side where it is looked for.',
  'unsettled-value': 'A value was not known in the last pass, so 0 or an old value was used.',
  'include-guard': 'An IFNDEF guard drops its own bytes or macros from the second pass on.',
  'indirect-jump-page': 'jmp ($xxFF) takes its high byte from the start of the same page.',
  'truncated-value': 'A value loses its upper bits.',
  'overlapping-variables': 'Two ENUM blocks give the same RAM to different variables.',
  'hidden-by-variable': 'A label or macro parameter is ignored, because = has set the same name.',
  'ignored-operator': 'An operator after a string does not apply to its characters.',
  'undefined-shift': 'A shift count is outside 0 to 31.',
  'stray-character': 'A binary number holds a dot, a quote or a no-break space, which spoils it.',
  'cut-text': 'A line or a run of HEX digits is so long that it is cut in two.',
  'lone-cr': "A file's lines end in CR alone, so it is read as one line.",
  'swallowed-byte': 'The second byte of a Shift-JIS character is taken for a backslash.',
  'ignored-header': 'A header directive comes after the first byte, too late to count.',
} as const;

export type RuleName = keyof typeof summaries;

export const asm6Rules: Rule[] = Object.entries(summaries).map(([name, summary]) => ({
  name,
  summary,
}));
