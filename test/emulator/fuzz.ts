import { PowerOnBytes } from '../../emulator/power-on';
import { fuzzing } from '../support/fuzz';

/** As `fuzzing`, but a failure is reported as it was found, without shrinking. */
export function fuzzRuns(seed, usual) {
  return { ...fuzzing(seed, usual), endOnFailure: true };
}

export function junk(seed, length) {
  const bytes = new Uint8Array(length);
  new PowerOnBytes('random', seed).fill(bytes);
  return bytes;
}
