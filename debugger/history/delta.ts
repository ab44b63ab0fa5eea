/** Stores a snapshot as the blocks in which it differs from an earlier one of the same length. */

const BLOCK_WORDS = 8;

export interface Delta {
  /** Pairs of a first word and a number of words. */
  readonly runs: Int32Array;
  readonly words: Int32Array;
  /** The bytes after the last whole block. */
  readonly tail: Uint8Array;
}

export function deltaBetween(base: Uint8Array, snapshot: Uint8Array): Delta {
  const before = blocksOf(base);
  const after = blocksOf(snapshot);
  const runs: number[] = [];
  let total = 0;
  let runEnd = -1;
  for (let start = 0; start < after.length; start += BLOCK_WORDS) {
    let difference = 0;
    for (let index = start; index < start + BLOCK_WORDS; index++) {
      difference |= before[index] ^ after[index];
    }
    if (difference !== 0) {
      if (start !== runEnd) {
        runs.push(start, 0);
      }
      runs[runs.length - 1] += BLOCK_WORDS;
      runEnd = start + BLOCK_WORDS;
      total += BLOCK_WORDS;
    }
  }
  const words = new Int32Array(total);
  for (let run = 0, filled = 0; run < runs.length; filled += runs[run + 1], run += 2) {
    words.set(after.subarray(runs[run], runs[run] + runs[run + 1]), filled);
  }
  return { runs: Int32Array.from(runs), words, tail: snapshot.slice(after.byteLength) };
}

export function applyDelta(base: Uint8Array, { runs, words, tail }: Delta): Uint8Array {
  const snapshot = base.slice();
  const target = blocksOf(snapshot);
  for (let run = 0, taken = 0; run < runs.length; taken += runs[run + 1], run += 2) {
    target.set(words.subarray(taken, taken + runs[run + 1]), runs[run]);
  }
  snapshot.set(tail, target.byteLength);
  return snapshot;
}

export function sizeOfDelta({ runs, words, tail }: Delta): number {
  return runs.byteLength + words.byteLength + tail.byteLength;
}

function blocksOf(bytes: Uint8Array): Int32Array {
  const blocks = Math.floor(bytes.length / (BLOCK_WORDS * 4));
  return new Int32Array(bytes.buffer, bytes.byteOffset, blocks * BLOCK_WORDS);
}
