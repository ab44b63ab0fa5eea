/** Gives the bytes that a console wakes up with: zeros, or junk that a seed makes repeatable. */
export class PowerOnBytes {
  private state: number;

  constructor(
    readonly mode: 'zero' | 'random' = 'zero',
    seed: number = 1,
  ) {
    this.state = seed | 0;
  }

  next(): number {
    if (this.mode === 'zero') {
      return 0;
    }
    // A Weyl sequence through an integer hash: every seed, 0 included, gives good junk.
    this.state = (this.state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return mixed >>> 24;
  }

  fill(memory: Uint8Array): void {
    for (let offset = 0; offset < memory.length; offset++) {
      memory[offset] = this.next();
    }
  }
}
