/** The library is called from plain JavaScript, so its arguments are checked as they arrive. */
import { fileURLToPath } from 'node:url';
import { inspect } from 'node:util';
import { nearName } from '../../assembler/near-name';
import type { OpenOptions } from './api';

export function checkOpenOptions(options: OpenOptions): void {
  if (typeof options !== 'object' || options === null) {
    throw new TypeError(`the options must be an object, not ${inspect(options)}`);
  }
  // A misspelt `checks` would let a test pass with nothing checked.
  for (const name of Object.keys(options)) {
    checkChoice('option', name, ['region', 'powerOn', 'seed', 'checks', 'battery']);
  }
  const { region, powerOn, seed, checks, battery } = options;
  if (checks !== undefined && typeof checks !== 'boolean') {
    throw new TypeError(`checks must be true or false, not ${inspect(checks)}`);
  }
  if (battery !== undefined && !ArrayBuffer.isView(battery)) {
    throw new TypeError(`the battery must be a Uint8Array, not ${inspect(battery)}`);
  }
  if (region !== undefined) {
    checkChoice('region', region, ['ntsc', 'pal']);
  }
  if (powerOn !== undefined) {
    checkChoice('power-on state', powerOn, ['zero', 'random']);
  }
  if (seed !== undefined && !Number.isInteger(seed)) {
    throw new TypeError(`the seed must be a whole number, not ${inspect(seed)}`);
  }
}

export function pathOf(file: string | URL): string {
  if (file instanceof URL || (typeof file === 'string' && file.startsWith('file:'))) {
    return fileURLToPath(file);
  }
  if (typeof file !== 'string') {
    throw new TypeError(`a path must be a string or a file URL, not ${inspect(file)}`);
  }
  return file;
}

/** Returns the choice's index. */
export function checkChoice(noun: string, value: string, choices: readonly string[]): number {
  const index = choices.indexOf(value);
  if (index < 0) {
    const near = String(value).length > 2 ? nearName(String(value), choices) : undefined;
    const cure = near ? `did you mean '${near}'?` : `the choices are ${choices.join(', ')}`;
    throw new RangeError(`there is no ${noun} ${inspect(value)}; ${cure}`);
  }
  return index;
}

export function checkWholeNumber(
  noun: string,
  value: number,
  highest = Infinity,
  lowest = 0,
): void {
  if (!Number.isInteger(value) || value < lowest || value > highest) {
    const range = highest === Infinity ? `of ${lowest} or more` : `from ${lowest} to ${highest}`;
    throw new RangeError(`${noun} must be a whole number ${range}, not ${inspect(value)}`);
  }
}
