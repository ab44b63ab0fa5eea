import { PowerOnBytes } from '../../emulator/power-on';

/** The settings of a seeded property that runs `usual` times, unless VBLANK_FUZZ_RUNS says. */
export function fuzzRuns(seed, usual) {
  return { seed, numRuns: Number(process.env.VBLANK_FUZZ_RUNS ?? usual), endOnFailure: true };
}

export function junk(seed, length) {
  const bytes = new Uint8Array(length);
  new PowerOnBytes('random', seed).fill(bytes);
  return bytes;
}
