/**
 * A generated z80asm project with the mix of a large game: a shared header of constants, variables
 * and macros, and a module for each bank with routines, local labels, calls across modules and
 * tables. It gives no warnings.
 */

const ROUTINES_PER_BANK = 70;
const CONSTANTS_PER_BANK = 40;
const VARIABLES = 100;

/** Files by name, with about `lineCount` lines between them. The modules come first, in order. */
export function generateZ80Project(lineCount = 60_000): Record<string, string> {
  const linesPerBank = bank(0, 1).split('\n').length;
  const bankCount = Math.max(1, Math.round(lineCount / linesPerBank));
  const banks = range(bankCount).map((number) => [`bank${number}.asm`, bank(number, bankCount)]);
  return { 'main.asm': MAIN, ...Object.fromEntries(banks), 'shared.inc': shared() };
}

/** The same program as one module, whose `main.asm` includes every bank. */
export function asOneModule(files: Record<string, string>): Record<string, string> {
  const banks = Object.keys(files).filter((name) => name.startsWith('bank'));
  const included = banks.map((name, number) => [
    name,
    files[name].replace(/.*"shared.inc"\n/, '').replaceAll('LIMIT_', `LIMIT_${number}_`),
  ]);
  return {
    'main.asm': files['main.asm'] + banks.map((name) => `        include "${name}"\n`).join(''),
    ...Object.fromEntries(included),
    'shared.inc': files['shared.inc'],
  };
}

function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

const MAIN = `        include "shared.inc"
        extern  bank0_routine0
        org     0
        di
        im      1
        ld      sp,$dff0
        jp      start
        defs    $38-$,$ff
        reti
start:  ld      a,2
        ld      (MAPPER_SLOT_2),a
        call    bank0_routine0
        jr      start
`;

function shared(): string {
  const variables = range(VARIABLES).map((index) => `        variable${index} ds.w 1`);
  return `#define VDP_DATA $be
#define VDP_CONTROL $bf
#define HIGH(value) ((value) >> 8)
        defc    MAPPER_SLOT_2 = $ffff, DEBUG = 0
        defvars 0 {
        object_x ds.b 1
        object_y ds.b 1
        object_state ds.w 1
        OBJECT_SIZE
        }
        defvars $c000 {
${variables.join('\n')}
        }
set_vram macro address
        ld      a,(address) & $ff
        out     (VDP_CONTROL),a
        ld      a,HIGH(address) | $40
        out     (VDP_CONTROL),a
        endm
wait macro count
        local   again
        ld      b,count
again:  djnz    again
        endm
`;
}

function bank(number: number, bankCount: number): string {
  const prefix = `bank${number}`;
  const neighbour = `bank${(number + 1) % bankCount}`;
  const constants = range(CONSTANTS_PER_BANK).map(
    (index) => `LIMIT_${index} equ ${(index * 5 + number) % 200} + OBJECT_SIZE`,
  );
  return [
    '        include "shared.inc"',
    `        section BANK_${(number + 2).toString(16).toUpperCase().padStart(2, '0')}`,
    '        org     $8000',
    ...constants,
    ...range(ROUTINES_PER_BANK).map((index) => routine(prefix, neighbour, index)),
    '',
  ].join('\n');
}

function routine(prefix: string, neighbour: string, index: number): string {
  const name = `${prefix}_routine${index}`;
  const variable = (step: number) => `variable${(index * 7 + step) % VARIABLES}`;
  const row = (seed: number) =>
    range(8)
      .map((column) => `$${((seed * 37 + column * 11) & 0xff).toString(16).padStart(2, '0')}`)
      .join(',');
  return `
; Moves the objects of one kind, and draws those that are in view.
; In: IX = the first object. Clobbers AF, BC, DE and HL.
        global  ${name}, ${neighbour}_routine${index}
${name}:
        push    bc
        ld      hl,${name}_table
        ld      de,OBJECT_SIZE
        ld      b,LIMIT_${index % CONSTANTS_PER_BANK} / 4 + 1
@next:  ld      a,(ix+object_x)         ; the column, in pixels
        add     a,(hl)
        cp      LIMIT_${(index + 3) % CONSTANTS_PER_BANK}
        jr      nc,@skip
        ld      (ix+object_y),a
        bit     ${index % 8},(ix+object_state)
        call    nz,${prefix}_routine${(index + 9) % ROUTINES_PER_BANK}
        ld      (${variable(0)}),a
        srl     a
        out     (VDP_DATA),a
@skip:  inc     hl
        add     ix,de
        djnz    @next
        if DEBUG
        ld      (${variable(1)}),hl
        endif
        set_vram $3800 + ${index * 2}
        ld      hl,(${variable(2)})
        ld      c,l
        xor     a
        sbc     hl,de
        jr      z,@done
        ld      de,${neighbour}_routine${index}
        ex      de,hl
        ld      (${variable(3)}),hl
@done:  pop     bc
        wait    ${(index % 30) + 1}
        ret

${name}_table:
        defb    ${row(index)}
        defb    ${row(index + 1)}
        defw    ${name}, ${name}@done, $-${name}_table
        defm    "Routine ${index}",0`;
}
