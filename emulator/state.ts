export type StateArray =
  | Uint8Array
  | Int8Array
  | Uint16Array
  | Int16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array;

/** The least and the most that a field can hold. */
export type Range = readonly [least: number, most: number];

export const BYTE_RANGE: Range = [0, 0xff];
/** For a chip's clock, which counts from a recent frame. */
export const CLOCK_RANGE: Range = [-(2 ** 20), 2 ** 20];
/** For a count since power-on. */
export const AGE_RANGE: Range = [0, 2 ** 52];

/**
 * Carries a part's state out or in. One method lists the fields for both directions, so saving and
 * loading cannot drift apart: `this.a = state.integer('a', this.a)`.
 *
 * A part always lists the same fields, with arrays of the same lengths. The names are the keys of
 * save-state files, where a field that is missing reads as zero: see named-fields.ts.
 */
export interface StateStream {
  /** True when values are coming in, so that caches must be rebuilt afterwards. */
  readonly loading: boolean;
  /**
   * A signed 32-bit integer. A field that could make a core hang or throw gives its `range`, and a
   * file that holds anything else is refused.
   */
  integer(name: string, value: number, range?: Range): number;
  float(name: string, value: number, range?: Range): number;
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
