export type StateArray =
  | Uint8Array
  | Int8Array
  | Uint16Array
  | Int16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array;

/**
 * Carries a part's state out or in. One method lists the fields for both directions, so saving and
 * loading cannot drift apart: `this.a = state.integer('a', this.a)`.
 *
 * A part always lists the same fields, with arrays of the same lengths. The names are the keys of
 * save-state files, so renaming one needs a migration.
 */
export interface StateStream {
  /** True when values are coming in, so that caches must be rebuilt afterwards. */
  readonly loading: boolean;
  /** A signed 32-bit integer. */
  integer(name: string, value: number): number;
  float(name: string, value: number): number;
  boolean(name: string, value: boolean): boolean;
  /** Copied out of, or into, the given array. */
  array(name: string, values: StateArray): void;
  part(name: string, part: Stateful): void;
}

export interface Stateful {
  transferState(state: StateStream): void;
}

export function bytesOf(values: StateArray): Uint8Array {
  return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
}
