import type { Beam, PackedPicture, SourceLink } from './game';
import type { Nothing } from './viewers';

export interface EventsProtocol {
  query: Nothing;
  view: EventsView;
  calls: Nothing;
}

export const eventKinds = [
  'write',
  'read',
  'nmi',
  'irq',
  'sprite-zero-hit',
  'bank-switch',
] as const;

export type EventKind = (typeof eventKinds)[number];

/** A frame can have thousands of events, so they travel as columns, in the order of the beam. */
export interface EventColumns {
  /** Indices into `eventKinds`. */
  readonly kinds: Uint8Array;
  readonly scanlines: Uint16Array;
  readonly dots: Uint16Array;
  readonly registers: Uint16Array;
  readonly values: Uint8Array;
  /** For the first and last read of a polling loop, which stand for it: its length. Else 1. */
  readonly repeats: Uint16Array;
  /** Indices into `EventsView.sources`, or -1. */
  readonly sources: Int32Array;
}

export interface EventsView {
  readonly events: EventColumns;
  readonly sources: readonly SourceLink[];
  readonly verticalBlank: { readonly firstLine: number; readonly lineCount: number };
  readonly picture: PackedPicture;
  /** Only while the game is stopped. */
  readonly beam: Beam | undefined;
}
