/**
 * A state as fields with dotted names, such as `ppu.line`, which outlives changes to the cores. A
 * field that is no longer asked for is passed over, and one that is not there reads as zero. An
 * array of another length gives the part that fits, and zeros after it.
 */
import { concatBytes } from '@noble/hashes/utils';
import { bytesOf, type Range, type StateArray, type Stateful, type StateStream } from './state';

/** A float is its text. An array is where its bytes lie in `NamedFields.arrays`. */
export type Field = number | boolean | string | [start: number, length: number];

export interface NamedFields {
  readonly fields: Readonly<Record<string, Field | undefined>>;
  readonly arrays: Uint8Array;
}

export function namedFieldsOf(source: Stateful): NamedFields {
  const writer = new NamedWriter();
  source.transferState(writer);
  return { fields: writer.fields, arrays: concatBytes(...writer.arrays) };
}

/** Throws, before anything is changed, for a field that is out of its range. */
export function loadNamedFields(target: Stateful, named: NamedFields): void {
  target.transferState(new NamedChecker(named));
  target.transferState(new NamedReader(named));
}

abstract class NamedStream {
  private prefix = '';

  part(this: NamedStream & StateStream, name: string, part: Stateful): void {
    const outer = this.prefix;
    this.prefix = `${outer}${name}.`;
    part.transferState(this);
    this.prefix = outer;
  }

  protected keyOf(name: string): string {
    return this.prefix + name;
  }
}

class NamedWriter extends NamedStream implements StateStream {
  readonly loading = false;
  readonly fields: Record<string, Field> = {};
  readonly arrays: Uint8Array[] = [];
  private length = 0;

  integer(name: string, value: number): number {
    this.put(name, value | 0);
    return value;
  }

  float(name: string, value: number): number {
    // JSON has no infinity and no negative zero, but their names read back as themselves.
    this.put(name, Object.is(value, -0) ? '-0' : String(value));
    return value;
  }

  boolean(name: string, value: boolean): boolean {
    this.put(name, value);
    return value;
  }

  array(name: string, values: StateArray): void {
    this.put(name, [this.length, values.byteLength]);
    this.arrays.push(bytesOf(values).slice());
    this.length += values.byteLength;
  }

  private put(name: string, field: Field): void {
    const key = this.keyOf(name);
    if (key in this.fields) {
      throw new Error(`two fields of a machine's state are both called ${key}`);
    }
    this.fields[key] = field;
  }
}

/** Looks at each field that `NamedReader` would load, and leaves the target as it is. */
class NamedChecker extends NamedStream implements StateStream {
  readonly loading = false;

  constructor(private readonly named: NamedFields) {
    super();
  }

  integer(name: string, value: number, range?: Range): number {
    return this.float(name, value, range);
  }

  float(name: string, value: number, range?: Range): number {
    storedNumber(this.named, this.keyOf(name), range);
    return value;
  }

  boolean(_name: string, value: boolean): boolean {
    return value;
  }

  array(name: string): void {
    storedBytes(this.named, this.keyOf(name));
  }
}

class NamedReader extends NamedStream implements StateStream {
  readonly loading = true;

  constructor(private readonly named: NamedFields) {
    super();
  }

  integer(name: string): number {
    return this.float(name) | 0;
  }

  float(name: string): number {
    return storedNumber(this.named, this.keyOf(name));
  }

  boolean(name: string): boolean {
    return Boolean(this.named.fields[this.keyOf(name)]);
  }

  array(name: string, values: StateArray): void {
    const stored = storedBytes(this.named, this.keyOf(name));
    bytesOf(values).fill(0).set(stored.subarray(0, values.byteLength));
  }
}

function storedNumber({ fields }: NamedFields, key: string, range?: Range): number {
  const stored = Number(fields[key] ?? 0);
  if (range && !(stored >= range[0] && stored <= range[1])) {
    throw new RangeError(`${key} cannot be ${stored}`);
  }
  return stored;
}

function storedBytes({ fields, arrays }: NamedFields, key: string): Uint8Array {
  const field = fields[key];
  const [start, length] = Array.isArray(field) ? field : [0, 0];
  if (!(start >= 0 && length >= 0 && start + length <= arrays.length)) {
    throw new RangeError(`${key} lies outside the arrays`);
  }
  return arrays.subarray(start, start + length);
}
