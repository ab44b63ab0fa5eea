/**
 * Lays lines out in columns. Programmers differ on where the columns go, so it takes the file's own
 * habits and makes them hold throughout. Laying out the result again changes nothing.
 */
import { groupBy } from '../../analysis/sorted';
import type { Columns } from './columns';
import type { Shape } from './shape';

/** A comment after a longer line than this is left to stick out, and does not push the others. */
const WIDEST_ALIGNED_CODE = 48;

export function layOut(shapes: readonly Shape[], columns: Columns): string[] {
  const depths = nestingDepths(shapes);
  const columnOf = (shape: Shape, index: number): number =>
    columns.widthOf(shape.text.slice(0, index));
  const instructions = shapes.filter(
    (shape, line) => shape.isInstruction && shape.kind === 'code' && depths[line] === 0,
  );
  const unlabelled = instructions.filter(({ label, indent }) => label === '' && indent > 0);
  const usual = commonest(unlabelled.map((shape) => columnOf(shape, shape.operationStart)));
  const base = columns.align(usual ?? columns.tabSize);
  const step = Math.min(base, columns.tabSize);
  const margins = depths.map((depth) => base + depth * step);
  const mnemonicWidth = usualMnemonicWidth(instructions, columnOf);

  const starts = shapes.map((shape, line) => (staysAtLeft(shape) ? 0 : margins[line]));
  const operationColumns = alignDefinitions(shapes, starts, margins, columns);
  const code = shapes.map((shape, line) => {
    const { label, operation, operands } = shape;
    const labelled = label === '' ? '' : columns.pad('', starts[line]) + label;
    if (operation === '') {
      return labelled;
    }
    const head = columns.pad(labelled, operationColumns[line]);
    const operandColumn = shape.isInstruction ? columns.widthOf(head) + mnemonicWidth : 0;
    return operands === ''
      ? head + operation
      : columns.pad(head + operation, operandColumn) + operands;
  });
  return addComments(shapes, code, margins, columns);
}

/** The body of a block is indented further only if the block itself is indented. */
function nestingDepths(shapes: readonly Shape[]): number[] {
  const open: boolean[] = [];
  let depth = 0;
  return shapes.map(({ role, indent, label }) => {
    if (role === 'closes') {
      return (depth -= Number(open.pop() ?? false));
    }
    if (role === 'divides') {
      return depth - Number(open.at(-1) ?? false);
    }
    const own = depth;
    if (role === 'opens') {
      const isIndented = indent > 0 && label === '';
      open.push(isIndented);
      depth += Number(isIndented);
    }
    return own;
  });
}

/** Labels go to the left edge. Directives, constants and variables stay there if they are there. */
function staysAtLeft({ kind, indent, label }: Shape): boolean {
  if (kind === 'label' || kind === 'code') {
    return label !== '';
  }
  return kind === 'data' && label === ''
    ? false
    : indent === 0 || (kind === 'directive' && label !== '');
}

/** How far operands are from the start of their mnemonics, or 0 if they follow after one space. */
function usualMnemonicWidth(
  instructions: readonly Shape[],
  columnOf: (shape: Shape, index: number) => number,
): number {
  const withOperands = instructions.filter(({ operands }) => operands !== '');
  const widthOf = (shape: Shape): number =>
    columnOf(shape, shape.operandsStart) - columnOf(shape, shape.operationStart);
  const width = commonest(withOperands.map(widthOf)) ?? 0;
  const following = withOperands.filter((shape) => widthOf(shape) === width);
  const isPadded = following.some(({ operation }) => operation.length + 1 < width);
  return isPadded && following.length * 2 > withOperands.length ? width : 0;
}

/** In a run of constants, or of variables and data, the operations line up after the longest name. */
function alignDefinitions(
  shapes: readonly Shape[],
  starts: readonly number[],
  margins: readonly number[],
  columns: Columns,
): number[] {
  const aligned = shapes.map(({ kind, label }, line) =>
    label !== '' && kind !== 'directive' ? margins[line] : starts[line],
  );
  const kindOf = (line: number): string =>
    shapes[line].kind === 'data' || shapes[line].kind === 'constant' ? shapes[line].kind : '';
  for (const run of runsOf(shapes.length, kindOf)) {
    const named = run.filter((line) => shapes[line].label !== '');
    const isData = kindOf(run[0]) === 'data';
    const ends = named.map((line) => starts[line] + columns.widthOf(shapes[line].label) + 1);
    const widest = ends.reduce((most, end) => Math.max(most, end), isData ? margins[run[0]] : 0);
    for (const line of named.length === 0 ? [] : isData ? run : named) {
      aligned[line] = columns.align(widest);
    }
  }
  return aligned;
}

/** The comments beside a paragraph's lines share a column, as do the lines that continue them. */
function addComments(
  shapes: readonly Shape[],
  code: readonly string[],
  margins: readonly number[],
  columns: Columns,
): string[] {
  const lines = shapes.map(({ kind, text }, line) => (kind === 'fixed' ? text : code[line]));
  const isBeside = (line: number): boolean => shapes[line].comment !== '' && code[line] !== '';
  for (const run of runsOf(shapes.length, (line) =>
    shapes[line].kind === 'blank' ? '' : 'text',
  )) {
    const movable = run.filter((line) => shapes[line].kind !== 'fixed');
    const widest = movable
      .filter(isBeside)
      .map((line) => Math.max(columns.widthOf(code[line]), margins[line]))
      .filter((width) => width <= WIDEST_ALIGNED_CODE)
      .reduce((most, width) => Math.max(most, width), 0);
    const column = columns.align(widest + 2);
    let lastBeside = -2;
    for (const line of movable.filter((each) => shapes[each].comment !== '')) {
      const { comment, indent, text } = shapes[line];
      const isContinuing =
        lastBeside === line - 1 &&
        widest >= margins[line] &&
        columns.widthOf(text.slice(0, indent)) > margins[line];
      if (isBeside(line) || isContinuing) {
        lines[line] = columns.pad(code[line], column) + comment;
        lastBeside = line;
      } else {
        lines[line] = columns.pad('', indent === 0 ? 0 : margins[line]) + comment;
      }
    }
  }
  return lines;
}

/** The runs of neighbouring lines that have the same key, leaving out those whose key is empty. */
function runsOf(count: number, keyOf: (line: number) => string): number[][] {
  const runs: number[][] = [];
  for (let line = 0; line < count; line++) {
    if (keyOf(line) !== '' && line > 0 && keyOf(line - 1) === keyOf(line)) {
      runs[runs.length - 1].push(line);
    } else if (keyOf(line) !== '') {
      runs.push([line]);
    }
  }
  return runs;
}

function commonest(values: readonly number[]): number | undefined {
  const groups = [...groupBy(values, (value) => value).values()];
  return groups.sort((left, right) => right.length - left.length)[0]?.[0];
}
