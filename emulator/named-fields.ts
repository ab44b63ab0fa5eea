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

/** Throws for a field that is out of its range, and then leaves the target half loaded. */
export function loadNamedFields(target: Stateful, named: NamedFields): void {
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

class NamedReader extends NamedStream implements StateStream {
  readonly loading = true;

  constructor(private readonly named: NamedFields) {
    super();
  }

  integer(name: string, value: number, range?: Range): number {
    return this.float(name, value, range) | 0;
  }

  float(name: string, _value: number, range?: Range): number {
    const stored = Number(this.named.fields[this.keyOf(name)] ?? 0);
    if (range && !(stored >= range[0] && stored <= range[1])) {
      throw new RangeError(`${this.keyOf(name)} cannot be ${stored}`);
    }
    return stored;
  }

  boolean(name: string): boolean {
    return Boolean(this.named.fields[this.keyOf(name)]);
  }

  array(name: string, values: StateArray): void {
    const field = this.named.fields[this.keyOf(name)];
    const [start, length] = Array.isArray(field) ? field : [0, 0];
    const stored = this.named.arrays.subarray(start, start + Math.min(length, values.byteLength));
    bytesOf(values).fill(0).set(stored);
  }
}
