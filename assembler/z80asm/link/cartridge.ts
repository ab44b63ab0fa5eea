/** Joins the linker's output into a ROM that a Master System boots. */
import { counted, hex } from '../../../hardware/numbers';
import {
  correctChecksum,
  findHeader,
  HEADER_OFFSET,
  HEADER_SIZE,
  writeHeader,
} from '../../../hardware/sms/header';
import { limits } from '../../limits';
import { NONE, type Span, SpanKind } from '../../source-map';
import type { Program } from '../program';
import type { Complaint } from '../report/failure';
import type { Warning } from '../report/reporter';
import { rangeOf } from '../site';
import { BANK_SIZE, bankOfName, type Placement, RAM_START, sectionsWithContent } from './banks';
import { areUnnumberedBanks, extentOf, overlapping } from './overlaps';

const SMALLEST_ROM = 0x8000;
const ERASED = 0xff;

/** Also moves the source map from the parts to the ROM. */
export function makeCartridge(program: Program, placements: readonly Placement[]): Uint8Array {
  warnOfContentInRam(program, placements);
  const placed = placements.flatMap(({ file, bank, romOffset }) =>
    romOffset !== undefined && isWithinLimit(program, { file, bank, romOffset })
      ? [{ file, bank, romOffset }]
      : [],
  );
  const end = placed.reduce(
    (last, { file: { bytes }, romOffset }) =>
      Math.max(last, bytes.length > 0 ? romOffset + bytes.length : 0),
    SMALLEST_ROM,
  );
  const rom = new Uint8Array(Math.ceil(end / BANK_SIZE) * BANK_SIZE).fill(ERASED);
  for (const { file, romOffset } of placed) {
    if (file.bytes.length > 0) {
      rom.set(file.bytes, romOffset);
    }
    for (const part of file.sections.flatMap(({ parts }) => parts)) {
      part.romOffset = romOffset + part.address - file.address;
    }
  }
  moveSpans(program);
  placed.forEach((placement) => checkPlacement(program, placement));
  refuseUnnumberedBanks(program, placed);
  finishHeader(program, rom, placed);
  return rom;
}

type InRom = Placement & { readonly romOffset: number };

function moveSpans({ sourceMap, spanParts }: Program): void {
  spanParts.forEach(({ romOffset, address }, span) => {
    const offset = sourceMap.offsetOf(span);
    const phased = sourceMap.addressOf(span);
    const runAddress = phased === NONE ? address + offset : phased;
    sourceMap.move(span, romOffset === NONE ? NONE : romOffset + offset, runAddress & 0xffff);
  });
}

function isWithinLimit({ reporter }: Program, { file, romOffset }: InRom): boolean {
  const { title, range, site, end } = extentOf(file, romOffset);
  if (end > limits.romBytes && file.bytes.length > 0) {
    const message = `${title} cannot be placed: its bank lies past the limit of ${limits.romBytes >> 20} MiB of ROM`;
    reporter.error({ rule: 'limit', message, range }, site);
  }
  return end <= limits.romBytes;
}

function checkPlacement(program: Program, placement: InRom): void {
  const { file, bank, romOffset } = placement;
  const { title, range, site, end } = extentOf(file, romOffset);
  const start = file.address & 0xffff;
  // Banks 0 and 1 are both mapped from the start, so code may run on from one into the other.
  const bankEnd =
    bank === undefined
      ? Infinity
      : Math.max(bank + 1, start < BANK_SIZE && bank === 0 ? 2 : 0) * BANK_SIZE;
  if (end > bankEnd) {
    const message = `bank ${bank} is too full by ${counted(end - bankEnd, 'byte')}`;
    complain(program, { rule: 'bank-full', message, range }, bankEnd, 'error');
  } else if (bank !== undefined && start >= RAM_START && file.bytes.length > 0) {
    const message = `${title} is assembled for ${hex(start, 4)}, which is RAM; a bank appears at $8000`;
    program.reporter.warn({ rule: 'unmapped', message, range }, site);
  } else if (bank === undefined && end > RAM_START) {
    warnOfCodePastRom(program, end);
  }
  for (const section of file.sections.slice(1)) {
    const named = bankOfName(section);
    const actual = Math.floor((romOffset + section.address - file.address) / BANK_SIZE);
    if (named !== undefined && named !== actual && section.site && section.size > 0) {
      const message = `${section.title} has no ORG, so it follows the section before it, in bank ${actual}; add \`org $8000\``;
      program.reporter.warn(
        { rule: 'unmapped', message, range: rangeOf(section.site) },
        section.site,
      );
    }
  }
}

/** Data may be paged in from there, and code under PHASE has been given its address. */
function warnOfCodePastRom(program: Program, end: number): void {
  const { sourceMap } = program;
  for (let span = 0; span < sourceMap.count; span++) {
    const offset = sourceMap.offsetOf(span);
    const isPast = offset >= RAM_START && offset < end && sourceMap.addressOf(span) === offset;
    if (isPast && sourceMap.kindOf(span) === SpanKind.Code) {
      const message =
        'this code lies past $BFFF, where the console has RAM; move it to a BANK_nn section';
      complain(program, { rule: 'unmapped', message }, offset, 'warning');
      return;
    }
  }
}

/** Blames the statement that gave the byte at `offset`, if one did. */
function complain(
  { reporter, sourceMap }: Program,
  complaint: Complaint,
  offset: number,
  severity: 'error' | 'warning',
): void {
  const span: Span | undefined = sourceMap.atOffset(offset);
  const located = { ...complaint, range: span ? rangeOf(span) : complaint.range };
  if (severity === 'error') {
    reporter.error(located, undefined);
  } else {
    reporter.warn(located as Warning, undefined);
  }
}

function refuseUnnumberedBanks({ reporter }: Program, placed: readonly InRom[]): void {
  const extents = placed.map(({ file, romOffset }) => extentOf(file, romOffset));
  for (const [first, { title, range, site, ...second }] of overlapping(extents)) {
    if (areUnnumberedBanks(first, { title, range, site, ...second })) {
      const message = `${title} cannot be placed: ${first.title} has the same place in the ROM; name banks BANK_02, BANK_03 and so on`;
      const related = first.range && [
        { message: `${first.title} is placed here`, range: first.range },
      ];
      reporter.error({ rule: 'unplaced-section', message, range, related }, site);
    }
  }
}

function warnOfContentInRam(program: Program, placements: readonly Placement[]): void {
  const inRam = placements.filter(({ romOffset }) => romOffset === undefined);
  const firstSpans = sectionsWithContent(program);
  for (const section of inRam.flatMap(({ file }) => file.sections)) {
    const span = firstSpans.get(section);
    if (span !== undefined) {
      const message = `${section.title} is in RAM, so this is not in the cartridge; to copy it there from ROM, use PHASE`;
      const range = rangeOf(program.sourceMap.span(span));
      program.reporter.warn({ rule: 'not-in-rom', message, range }, undefined);
    }
  }
}

function finishHeader(program: Program, rom: Uint8Array, placed: readonly InRom[]): void {
  if (findHeader(rom) !== undefined) {
    correctChecksum(rom);
    return;
  }
  const occupant = placed
    .map(({ file, romOffset }) => extentOf(file, romOffset))
    .find(
      ({ start, end }) => end > start && start < HEADER_OFFSET + HEADER_SIZE && end > HEADER_OFFSET,
    );
  if (!occupant) {
    writeHeader(rom);
    return;
  }
  const message =
    'the program fills $7FF0 to $7FFF, so no header can be added there, and an export console will not boot it';
  const offset = Math.max(occupant.start, HEADER_OFFSET);
  complain(
    program,
    { rule: 'no-room-for-header', message, range: occupant.range },
    offset,
    'warning',
  );
}
