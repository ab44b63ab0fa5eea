/** Which general registers an instruction reads and writes, worked out from its text. */
import type { Instruction, InstructionSet } from '../../hardware/instruction-set';

export interface RegisterUse {
  readonly reads: readonly string[];
  readonly writes: readonly string[];
}

interface Processor {
  /** Those that an interrupt handler must keep. The Z80's alternate set is left to handlers. */
  readonly registers: readonly string[];
  readonly useOf: (instruction: Instruction) => RegisterUse;
}

/** The names of the registers whose pattern matches. */
function matching(text: string, patterns: Readonly<Record<string, RegExp>>): string[] {
  return Object.keys(patterns).filter((register) => patterns[register].test(text));
}

// A push is not counted as a read: it mostly saves a register that may hold nothing of value.
const mos6502Reads = {
  a: /^(sta|adc|sbc|and|ora|eor|cmp|tax|tay|sax)\b| a$/,
  x: /^(stx|cpx|inx|dex|txa|txs|sax)\b|,x\b/,
  y: /^(sty|cpy|iny|dey|tya)\b|,y\b/,
};
const mos6502Writes = {
  a: /^(lda|pla|txa|tya|lax)\b/,
  x: /^(ldx|tax|tsx|lax)\b/,
  y: /^(ldy|tay)\b/,
};

const z80Operands = {
  a: /\baf?\b/,
  // INC and its like leave the carry alone. The zero flag stands for the rest, which change with it.
  carry: /\b(af|carry)\b/,
  zero: /\baf\b/,
  b: /\bbc?\b/,
  c: /\bb?c\b/,
  d: /\bde?\b/,
  e: /\bd?e\b/,
  h: /\bhl?\b/,
  l: /\bh?l\b/,
  ix: /\bix[hl]?\b/,
  iy: /\biy[hl]?\b/,
};

/** The operands that an instruction reads without naming them. */
const z80Implied: readonly (readonly [RegExp, string])[] = [
  [/^(sub|and|or|xor|cp|neg|cpl|daa|r[lr]c?a)$/, 'a'],
  [/^(adc|sbc|r[lr]a?|ccf|daa)$/, 'carry'],
  [/^djnz$/, 'b'],
  [/^ld[id]r?$/, 'bc de hl'],
  [/^(cp[id]r?|r[lr]d)$/, 'a bc hl'],
  [/^(in[id]r?|out[id]|ot[id]r)$/, 'bc hl'],
];

function z80Use(instruction: Instruction): RegisterUse {
  const { mnemonic, conditional, flow, flags } = instruction;
  const operands = codeOf(instruction).slice(mnemonic.length).trim().split(',');
  const testsFlags = conditional && flow !== 'repeat' && mnemonic !== 'djnz';
  const isCleared = /^(xor|sub)$/.test(mnemonic) && operands[0] === 'a';
  const isLoaded = /^(ld|pop|in)$/.test(mnemonic) && !operands[0].startsWith('(');
  const written = isCleared || isLoaded ? operands.splice(0, 1) : [];
  const implied = z80Implied
    .filter(([pattern]) => pattern.test(mnemonic))
    .map(([, names]) => names);
  const isSave = mnemonic === 'push' || operands.includes("af'");
  // The first operand of a conditional is its condition, and `c` there is not the register.
  const read = isCleared || isSave ? [] : [...operands.slice(Number(testsFlags)), ...implied];
  const reads = matching(read.join(' '), z80Operands);
  const tested = testsFlags ? [/^n?c$/.test(operands[0]) ? 'carry' : 'zero'] : [];
  const changed = [
    ...(/\bC\b/.test(flags) ? ['carry'] : []),
    ...(flags.includes('Z') ? ['zero'] : []),
  ];
  return {
    reads: [...tested, ...reads],
    writes: [...matching(written.join(' '), z80Operands), ...changed],
  };
}

/** In lower case, with no numbers to be mistaken for registers. */
function codeOf(instruction: Instruction): string {
  const text = instruction.text();
  return text
    .slice(text.indexOf(';') + 1)
    .trim()
    .replace(/\$\w+/g, '0')
    .toLowerCase();
}

export const processors: Readonly<Record<InstructionSet['name'], Processor>> = {
  '6502': {
    registers: Object.keys(mos6502Reads),
    useOf: (instruction) => ({
      reads: matching(codeOf(instruction), mos6502Reads),
      writes: matching(codeOf(instruction), mos6502Writes),
    }),
  },
  Z80: { registers: Object.keys(z80Operands), useOf: z80Use },
};
