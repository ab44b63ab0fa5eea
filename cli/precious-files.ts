/** Keeps outputs from destroying what a person made. */
import { GENERATED_MARK } from '../assembler/art/image-job';
import { decode, detectEncoding } from '../assembler/encoding';
import { isAssemblyFile } from '../assembler/project/guess-dialect';
import { absolutePath, disk, realPath, statusOf } from './disk';
import { WrongCall } from './wrong-call';

/** For the outputs that a project chose. */
export function checkOutputs(outputs: readonly string[], inputs: Iterable<string>): void {
  const reason = reasonToRefuse(outputs, inputs);
  if (reason !== undefined) {
    throw new Error(reason);
  }
}

/** For the outputs that the command line gave, as it gave them. */
export function checkNamedOutputs(
  written: readonly (string | undefined)[],
  inputs: Iterable<string>,
): void {
  const outputs = written.filter((path) => path !== undefined).map(absolutePath);
  const repeated = outputs.find((path, index) => outputs.indexOf(path) < index);
  const reason = repeated
    ? `${repeated} is named for two outputs`
    : reasonToRefuse(outputs, inputs);
  if (reason !== undefined) {
    throw new WrongCall(reason);
  }
}

/** A save may replace a save, but nothing else that is precious. */
export function checkSaveFile(path: string, inputs: Iterable<string>): void {
  if (!isSave(path)) {
    checkOutputs([path], inputs);
  }
}

function reasonToRefuse(outputs: readonly string[], inputs: Iterable<string>): string | undefined {
  let realInputs: ReadonlySet<string> | undefined;
  for (const path of outputs) {
    if (!statusOf(path)) {
      continue;
    }
    const real = realPath(path);
    realInputs ??= new Set(Array.from(inputs, realPath));
    if (realInputs.has(real)) {
      return `${path} is an input, so it cannot also be an output`;
    }
    if (isSave(real) || isSource(real)) {
      return `${path} is ${isSave(real) ? 'a save' : 'a source file'}, so it will not be overwritten; delete it first if you mean to replace it`;
    }
  }
  return undefined;
}

export function isSave(path: string): boolean {
  return /\.(sav|srm)$/i.test(path);
}

function isSource(path: string): boolean {
  const bytes = isAssemblyFile(path) ? disk.read(path) : undefined;
  const text = bytes && decode(bytes, detectEncoding(bytes));
  // Some call a ROM `.z80` or `.6502`.
  const isText = text !== undefined && !text.includes('\0');
  return isText && !text.split('\n')[0].includes(GENERATED_MARK);
}
