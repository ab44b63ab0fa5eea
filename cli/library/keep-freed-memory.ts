/** Just under the largest block that the allocator learns from. */
const LARGE_BLOCK_BYTES = 31 * 1024 * 1024;

let isAsked = false;

/**
 * Each screen is a fresh array, and Node frees them in batches. On Linux the allocator gives every
 * batch back to the system and then faults it in again, which can take a fifth of a game's time. But
 * it keeps twice as much as the largest block that it has seen freed (see mallopt(3)), so it is
 * shown a large one. That block is never touched, and so takes no memory.
 */
export function keepFreedMemory(): void {
  if (!isAsked && process.platform === 'linux') {
    Buffer.allocUnsafeSlow(LARGE_BLOCK_BYTES);
  }
  isAsked = true;
}
