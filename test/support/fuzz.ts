/** Settings for a seeded fuzzer: brief as a rule, and as long as VBLANK_FUZZ_RUNS says. */
export function fuzzing(seed, briefRuns) {
  return { seed, numRuns: Number(process.env.VBLANK_FUZZ_RUNS ?? briefRuns) };
}
