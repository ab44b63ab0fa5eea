import type { Button, ConsoleName, Player, Region } from '../../hardware/console';
import type { Space } from '../../hardware/memory';

export interface OpenOptions {
  /** By default the project's, or what the ROM's header asks for, or else NTSC. */
  readonly region?: Region;
  /** What memory holds at first. Real consoles start with junk. By default `zero`. */
  readonly powerOn?: 'zero' | 'random';
  /** Picks the random power-on state. */
  readonly seed?: number;
  /** Whether to look for what would fail on a real console, and list it in `problems`. */
  readonly checks?: boolean;
  /** What battery RAM holds at first. The `.sav` file is never read or written. */
  readonly battery?: Uint8Array;
}

/** Something that would go wrong on a real console. */
export interface Problem {
  readonly rule: string;
  /** What happened and in which frame, what a console would do, and the cure. */
  readonly message: string;
  /** Undefined for a ROM with no source. Lines count from 1. */
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly frame: number;
}

export interface Screen {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha for each pixel, row by row. */
  readonly rgba: Uint8Array;
}

export interface CallOptions {
  /** The call fails if the routine has not returned after this many cycles. By default 10 million. */
  readonly maxCycles?: number;
}

export interface CallResult {
  /** Registers and flags, by lower-case name, as the routine left them. */
  readonly registers: Record<string, number>;
  /** From the routine's first instruction to the end of its return. */
  readonly cycles: number;
}

/** A running game with no window. Time passes only in `run`, `play` and `call`. */
export interface Game {
  readonly console: ConsoleName;
  readonly region: Region;
  /** Frames since power-on. */
  readonly frame: number;
  /** CPU cycles since power-on. */
  readonly cycles: number;
  /** What the program has printed on the Master System's SDSC console. */
  readonly consoleText: string;
  /** What the checks have found so far. Empty unless the game was opened with `checks`. */
  readonly problems: Problem[];

  /** Runs whole frames, by default one. */
  run(frames?: number): void;
  /** Sets the buttons that are down for a player, by default the first. `[]` lets go. */
  hold(buttons: readonly Button[], player?: Player): void;
  /** Runs an input file to its end, counting its frames from now. */
  play(inputFile: string | URL): void;
  /** Pulls the NES's reset line. On the Master System it restarts the program, keeping memory. */
  reset(): void;

  /** Has no side effects. The address may be a symbol's name. */
  read(space: Space, address: number | string, length?: number): Uint8Array;
  write(space: Space, address: number | string, bytes: ArrayLike<number>): void;
  /** A symbol's value. Locals are `parent@local`, and a module's own names `module::name`. */
  address(symbol: string): number;
  /** The CPU's registers and flags, by lower-case name. */
  registers(): Record<string, number>;
  /**
   * Maps a routine's bank and runs it alone, with interrupts held off. Its writes to memory stay,
   * but the registers and its bank are put back, so the game can run on.
   */
  call(
    routine: string | number,
    registers?: Readonly<Record<string, number>>,
    options?: CallOptions,
  ): CallResult;

  /** The whole picture, uncropped. */
  screen(): Screen;
  /**
   * Throws unless the screen is the same as a stored PNG, and then writes the screen and the
   * difference beside that file. `vblank test --update` stores the screen instead.
   */
  assertScreen(pngFile: string | URL): void;
  /** The last frame's samples: mono, at 48 kHz. */
  sound(): Float32Array;

  /** A versioned save state. */
  save(): Uint8Array;
  /** Returns a warning if the state is from another build. Throws if it is damaged or foreign. */
  restore(state: Uint8Array): string | undefined;
  /** What a `.sav` file would hold, or undefined while there is nothing to keep. */
  battery(): Uint8Array | undefined;
}
