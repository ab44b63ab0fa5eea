/** A spelling, held once, so that the passes compare objects and index arrays instead of hashing. */
export class Name {
  /** The same word in capitals, worked out when first needed. */
  capitals: Name | undefined = undefined;
  /** The next name in the same bucket. */
  next: Name | undefined = undefined;

  constructor(
    readonly id: number,
    /** One character for each byte of source. */
    readonly text: string,
    readonly hash: number,
  ) {}
}

/** Finds names by their bytes, with no string made for one that has been seen before. */
export class Names {
  count = 0;
  private buckets = emptyBuckets(4096);

  find(bytes: Uint8Array, start: number, end: number): Name | undefined {
    const hash = hashOf(bytes, start, end);
    let name = this.buckets[hash & (this.buckets.length - 1)];
    while (name !== undefined && !(name.hash === hash && spells(name.text, bytes, start, end))) {
      name = name.next;
    }
    return name;
  }

  intern(bytes: Uint8Array, start: number, end: number): Name {
    return this.find(bytes, start, end) ?? this.add(bytes, start, end);
  }

  internText(text: string): Name {
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) {
      bytes[index] = text.charCodeAt(index);
    }
    return this.intern(bytes, 0, bytes.length);
  }

  capitalsOf(name: Name): Name {
    return (name.capitals ??= this.internText(asciiCapitals(name.text)));
  }

  private add(bytes: Uint8Array, start: number, end: number): Name {
    const text: string = Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, end));
    const name = new Name(this.count++, text, hashOf(bytes, start, end));
    if (this.count > this.buckets.length) {
      this.grow();
    }
    this.insert(name);
    return name;
  }

  private insert(name: Name): void {
    const bucket = name.hash & (this.buckets.length - 1);
    name.next = this.buckets[bucket];
    this.buckets[bucket] = name;
  }

  private grow(): void {
    const old = this.buckets;
    this.buckets = emptyBuckets(old.length * 4);
    for (let name of old) {
      while (name !== undefined) {
        const { next } = name;
        this.insert(name);
        name = next;
      }
    }
  }
}

function emptyBuckets(count: number): (Name | undefined)[] {
  return Array<Name | undefined>(count).fill(undefined);
}

/** FNV-1a, folded to fit a small integer. */
function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x011c9dc5;
  for (let index = start; index < end; index++) {
    hash = Math.imul(hash ^ bytes[index], 0x01000193);
  }
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}

function spells(text: string, bytes: Uint8Array, start: number, end: number): boolean {
  if (text.length !== end - start) {
    return false;
  }
  for (let index = start; index < end; index++) {
    if (text.charCodeAt(index - start) !== bytes[index]) {
      return false;
    }
  }
  return true;
}

function asciiCapitals(text: string): string {
  return /[\x80-\xff]/.test(text)
    ? text.replace(/[a-z]+/g, (letters) => letters.toUpperCase())
    : text.toUpperCase();
}
