import type { Place, Space } from '../../hardware/memory';
import type { TracedByte } from './game';

export interface MemoryProtocol {
  query: MemoryQuery;
  view: MemoryView;
  calls: MemoryCalls;
}

export interface Address {
  readonly space: Space;
  readonly address: number;
}

export interface MemoryQuery {
  readonly space: Space;
  readonly start: number;
  readonly length: number;
  readonly selected: number;
}

export interface MemoryView {
  readonly space: Space;
  readonly start: number;
  readonly bytes: Uint8Array;
  /** 1 for each byte that changed in the last second of play, or since the stop before. */
  readonly changed: Uint8Array;
  readonly symbols: readonly MemorySymbol[];
  readonly selectedAt: Address;
  /** Named after the symbol that it is part of, if any. */
  readonly selected: TracedByte;
}

export interface MemorySymbol {
  readonly name: string;
  readonly address: number;
}

export interface MemoryCalls {
  write(target: Address, bytes: number[]): void;
  /** Where a symbol or an expression points, in `space` if it can be seen there. */
  locate(text: string, space: Space): Address;
  /** The first match that begins at `from` or beyond it, going round the end. */
  search(text: string, from: Address, direction: 1 | -1): { address: number; length: number };
  goToLastWrite(place: Place): Promise<void>;
}
