/**
 * A generated asm6 project with the mix of a large game: constants, variables, macros, routines
 * with local and nameless labels, calls forward and back, and tables. It is a UxROM cartridge with
 * a file for each bank, and it gives no warnings.
 */

const ROUTINES_PER_BANK = 70;
const CONSTANTS_PER_BANK = 40;
const VARIABLES = 200;
const POINTERS = 16;
const LOCAL_NAMES = ['finish', 'nextObject', 'skip', 'clear'];
/** The originals slow down when thousands of labels share a name, as they do in no real game. */
const LOCAL_VARIETY = 50;

export const ASM6_ENTRY = 'main.asm';

/** Files by name, with about `lineCount` lines between them. The same count gives the same text. */
export function generateAsm6Project(lineCount = 60_000): Record<string, string> {
  const files: Record<string, string> = { 'ram.asm': ram(), 'macros.asm': MACROS };
  const linesPerBank = bank(0, 1).split('\n').length;
  const bankCount = Math.max(1, Math.round((lineCount - VARIABLES) / linesPerBank));
  const includes: string[] = [];
  for (let number = 0; number < bankCount; number++) {
    files[`banks/bank${number}.asm`] = bank(number, bankCount);
    includes.push(`  .include "banks/bank${number}.asm"`);
  }
  files[ASM6_ENTRY] = `DEBUG = 0
PPUCTRL EQU $2000
PPUADDR EQU $2006
PPUDATA EQU $2007

  .db "NES", $1A, ${(bankCount + 1) & 0xff}, 0, $21, 0
  .dsb 8
  .include "ram.asm"
  .include "macros.asm"
${includes.join('\n')}

  .base $C000
reset:
  sei
  jsr Bank0Routine0
- jmp -
interrupt:
  rti
  .pad $FFFA
  .dw interrupt, reset, interrupt
`;
  return files;
}

function numbered(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join('\n');
}

function ram(): string {
  return `  .enum $0000
${numbered(POINTERS, (index) => `pointer${index}: .dsw 1`)}
${numbered(VARIABLES, (index) => `variable${index}: .dsb 1 ; state number ${index}`)}
  .ende
  .enum $0300
${numbered(POINTERS, (index) => `objectTable${index}: .dsb 16`)}
  .ende
`;
}

const MACROS = `MACRO setPointer target, source
  lda #<source
  sta target
  lda #>source
  sta target+1
ENDM

MACRO addWord target, amount
  clc
  lda target
  adc #amount
  sta target
  bcc done
  inc target+1
done:
ENDM
`;

function bank(number: number, bankCount: number): string {
  return `; Bank ${number}
${numbered(CONSTANTS_PER_BANK, (index) => `BANK${number}_VALUE${index} = ${(index * 5 + number) & 0x7f}`)}

  .base $8000
${numbered(ROUTINES_PER_BANK, (index) => routine(number, index, bankCount))}
  REPT 8
  nop
  ENDR
  .pad $C000, $FF
`;
}

function routine(bankNumber: number, index: number, bankCount: number): string {
  const seed = bankNumber * ROUTINES_PER_BANK + index;
  const name = `Bank${bankNumber}Routine${index}`;
  const variable = (salt: number): string => `variable${(seed * 7 + salt * 13) % VARIABLES}`;
  const constant = (salt: number): string =>
    `BANK${bankNumber}_VALUE${(seed + salt) % CONSTANTS_PER_BANK}`;
  const callee = (salt: number): string =>
    `Bank${(bankNumber + salt) % bankCount}Routine${(index * 11 + salt) % ROUTINES_PER_BANK}`;
  const pointer = `pointer${seed % POINTERS}`;
  const table = `objectTable${seed % POINTERS}`;
  const bytes = (salt: number): string =>
    numbered(8, (item) => `$${(0x100 + ((seed * salt + item * 37) & 0xff)).toString(16).slice(1)}`)
      .split('\n')
      .join(', ');
  const macroCall =
    [`addWord ${pointer}, ${constant(3)}`, `setPointer ${pointer}, ${name}Data`][index % 8] ??
    `stx ${pointer}`;
  // In asm6 1.6 a nameless label ends a local scope, so a routine keeps to one kind of label.
  const [finish, nextObject, skip, clear] =
    index % 16 === 15
      ? ['++', '--', '+', '-']
      : LOCAL_NAMES.map((local) => `@${local}${seed % LOCAL_VARIETY}`);
  return `
; Moves object ${index}, and draws it if it has changed.
${name}:
  ldx #${constant(0)}
  lda ${variable(0)}
  beq ${finish} ; nothing to do
  ${macroCall}
  ldy #$00
${nextObject}:
  lda (${pointer}), y
  cmp #${constant(1)}+1
  bcs ${skip}
  sta ${table}, x
  inc ${variable(1)}
${skip} lda ${name}Data, y
  ${index % 4 ? `sta ${variable(4)}` : 'sta PPUDATA'}
  iny
  dex
  bne ${nextObject}
${index % 8 ? `  jsr ${callee(0)}` : `IF DEBUG\n  brk\nENDIF`}
  ldx #%00000111
${clear} lda ${table}+1, x
  and #(1 << 5) | ${constant(2)}
  ora ${variable(2)}
  asl a
  sta ${table}, x
  dex
  bpl ${clear}
  jsr ${callee(1)}
${finish}:
  lda #>${name}Data
  sta ${variable(3)}
  rts

${name}Data:
  .db ${bytes(3)}
  .db ${bytes(5)}
  .dw ${callee(2)}, ${name}`;
}
