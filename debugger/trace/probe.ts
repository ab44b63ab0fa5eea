import type { Machine } from '../../emulator/machine';
import type { Observer } from '../../emulator/observer';
import type { Stateful } from '../../emulator/state';
import type { Place } from '../../hardware/memory';
import type { DebugInfo } from '../program/debug-info';
import type { CallStack, FrameKind } from './call-stack';

/**
 * Something that studies a running game, with only the hooks that it needs.
 *
 * What it lists in `transferState` goes back and forth with history. What it keeps elsewhere, such
 * as a list of findings, does not, and should be left alone while `Trace.rerunning` is true.
 */
export interface Probe
  extends Partial<Omit<Observer, 'instruction' | 'repeat'>>, Partial<Stateful> {
  /** The instruction is about to run. Unlike an observer, a probe hears of each only once. */
  instruction?(address: number, place: Place): void;
  /**
   * As `Observer.repeat`, for rounds with no write and no call; the skip follows. A probe that hears
   * of instructions or reads and lacks this makes every round of an idle loop run, which is slow.
   */
  repeat?(rounds: number, cycles: number): void;
  /** A call or an interrupt has gone to `address`, and its frame is on top of the call stack. */
  enter?(kind: FrameKind, address: number, place: Place): void;
  /**
   * The frame on top of the call stack is about to be removed. If an interrupt directly follows a
   * call or a return, the probe hears of that call or return only once the CPU is in the handler.
   */
  exit?(kind: FrameKind): void;
  /** The user, not the program, has changed a byte. */
  edited?(place: Place): void;
  /** A saved state has been loaded, so nothing is known of how the machine came to be as it is. */
  stateLoaded?(): void;
}

/** What a probe may ask of the tracer that it is attached to. */
export interface Trace {
  readonly machine: Machine;
  /** Undefined for a ROM with no source. A patch replaces it. */
  readonly info: DebugInfo | undefined;
  readonly calls: CallStack;
  /**
   * CPU cycles since the launch. It names a moment for `Engine.goTo`, and unlike `machine.cycle` it
   * never jumps when a state is loaded.
   */
  readonly time: number;
  /** In CPU cycles, to the nearest. */
  readonly frameLength: number;
  /** Frames finished since the launch. */
  readonly frame: number;
  /** The time at which the last frame ended. */
  readonly frameTime: number;
  /** The instruction that is running, or ran last, and the time at which it began. */
  readonly instructionAddress: number;
  readonly instructionPlace: Place;
  readonly instructionTime: number;
  /** True while a stretch that has run before runs again. */
  readonly rerunning: boolean;
  /** Stops the game after this step, if the user has turned on the event breakpoint so named. */
  raise(event: string, description: string): void;
}

export type ProbeFactory = (trace: Trace) => Probe;
