import type { Build } from '../assembler/build';
import type { Machine } from '../emulator/machine';
import type { Player } from '../hardware/console';
import type { Place, Space } from '../hardware/memory';
import type { Profile } from './profile/profile';

/** A line of a source file, counted from 1. */
export interface SourceLine {
  readonly path: string;
  readonly line: number;
}

/** A line under the name and number that the editor now has for it, which the build may not. */
export interface EditorLine extends SourceLine {
  readonly text: string;
}

export type GameChange =
  /** A frame was finished while playing. Its picture and sound are ready. */
  | 'frame'
  | 'running'
  /** It stopped, or changed while stopped: a step, an edit, a move through history. */
  | 'stopped'
  /** `machine` and `build` are new, after a restart or a patch. */
  | 'rebuilt'
  | 'ended';

/**
 * A debug session's game, as the viewers see it. They look through `machine`, but change things
 * only by the methods here, so that history records it and the editor's debug views keep up.
 */
export interface LiveGame {
  readonly name: string;
  readonly machine: Machine;
  /** Undefined for a ROM with no source. */
  readonly build: Build | undefined;
  readonly running: boolean;
  /** The launch's speed, of which 1 is the console's own. */
  readonly ordinarySpeed: number;
  /** Returns a function that ends the listening. */
  onChange(listener: (change: GameChange) => void): () => void;

  hold(player: Player, buttons: number): void;
  pause(): void;
  resume(): void;
  reset(): void;
  advanceFrame(): void;
  /** As a multiple of `ordinarySpeed`. */
  setSpeed(speed: number): void;
  write(space: Space, address: number, bytes: Uint8Array): void;
  saveState(): Uint8Array;
  /** Returns a warning, if there is one. Throws, leaving the game as it was, on a bad state. */
  loadState(state: Uint8Array): string | undefined;

  /** The frames that `seekFrame` can reach, or undefined when no history is kept. */
  history(): { firstFrame: number; lastFrame: number } | undefined;
  /** Stops the game at the end of a frame in its history. */
  seekFrame(frame: number): void;

  /** The value of a debugger expression. Throws an error that says what is wrong with it. */
  evaluate(expression: string): number;
  /** The program's labels and variables that begin in a run of places. */
  symbolsWithin(first: Place, length: number): PlacedSymbol[];
  placeOfSymbol(name: string): Place | undefined;
  /** The line that assembled a byte of ROM, or that declared a variable. */
  sourceOf(place: Place): EditorLine | undefined;
  /** The line that last wrote a byte, followed back through DMA. */
  lastWriter(place: Place): EditorLine | undefined;
  /** Takes the debugger back to the last write of a byte. Rejects with the reason if it cannot. */
  goToLastWrite(place: Place): Promise<void>;

  /** Of all that has been played since the last patch. Undefined under Run Without Debugging. */
  profile(): Profile | undefined;
  /** Stops the game at the end of a frame of the profile. Throws if that has left the history. */
  seekProfiledFrame(sinceLaunch: number): void;

  /** While on, each frame's events are kept. */
  recordEvents(on: boolean): void;
  /** One whole frame of events: this one's up to the beam, and the previous one's beyond it. */
  frameEvents(): FrameEvent[];
}

export interface PlacedSymbol {
  readonly name: string;
  readonly place: Place;
  readonly size: number;
}

export interface FrameEvent {
  readonly kind: 'write' | 'read' | 'nmi' | 'irq' | 'sprite-zero-hit' | 'bank-switch';
  readonly scanline: number;
  readonly dot: number;
  /** For a read or write: the register's offset in `io`, and the byte. */
  readonly register: number;
  readonly value: number;
  /** The instruction that was running, for `sourceOf`. */
  readonly instruction: Place;
}
