import type { Machine } from '../../emulator/machine';
import type { Access, Observer } from '../../emulator/observer';
import type { Stateful } from '../../emulator/state';
import type { Place } from '../../hardware/memory';
import type { DebugInfo } from '../program/debug-info';
import type { CallStack, FrameKind } from './call-stack';
import type { Flows } from './flows';

/** Which of two sorts an instruction is of. What they mean is each probe's own affair. */
export type Sort = 0 | 1;

/**
 * Something that studies a running game, with only the hooks that it needs.
 *
 * What it lists in `transferState` goes back and forth with history. What it keeps elsewhere, such
 * as a list of findings, does not, and should be left alone while `Trace.rerunning` is true.
 */
export interface Probe
  extends Partial<Pick<Observer, 'interrupt' | 'event' | 'hazard'>>, Partial<Stateful> {
  /**
   * The instruction is about to run. Unlike an observer, a probe hears of each only once.
   *
   * Hearing of every one is slow, so a probe may answer with the instruction's sort. It is then
   * spared that instruction whenever it directly follows one of the same sort, with no call, return,
   * interrupt or end of a run between them. `InstructionFilter` sees to that.
   */
  instruction?(address: number, place: Place): Sort | void;
  /** A read of anything but the stack. */
  read?(address: number, place: Place, value: number, access: Access): void;
  /** After a write to anything but the stack. */
  write?(place: Place): void;
  /** Those writes that go to a chip: to its registers, or through them to video memory. */
  output?(place: Place, value: number, access: Access): void;
  pushed?(address: number, place: Place): void;
  pulled?(address: number): void;
  /**
   * As `Observer.repeat`, for rounds with no write and no call; the skip follows. A probe that hears
   * of instructions or reads and lacks this makes every round of an idle loop run, which is slow.
   */
  repeat?(rounds: number, cycles: number): void;
  /** A call or an interrupt has gone to `address`, and its frame is on top of the call stack. */
  enter?(kind: FrameKind, address: number, place: Place, time: number): void;
  /**
   * The frame on top of the call stack is about to be removed. If an interrupt directly follows a
   * call or a return, the probe hears of that only once the CPU is in the handler, after `time`.
   */
  exit?(kind: FrameKind, time: number): void;
  /** A frame has run to its end, perhaps with no instruction in it. `Trace.frame` is still its number. */
  frameEnding?(): void;
  /** The user, not the program, has changed a byte. */
  edited?(place: Place): void;
  /** A checkpoint or a saved state is about to take the place of the game as it is. */
  leaving?(): void;
  /** The game has been changed in its past, so what had followed this moment is no more. */
  futureDropped?(): void;
  /** A saved state has been loaded, so nothing is known of how the machine came to be as it is. */
  stateLoaded?(): void;
  /** A new build has been patched in, and `Trace.info` is of that. */
  rebuilt?(): void;
}

/** What a probe may ask of the tracer that it is attached to. */
export interface Trace {
  readonly machine: Machine;
  /** Undefined for a ROM with no source. A patch replaces it. */
  readonly info: DebugInfo | undefined;
  readonly calls: CallStack;
  readonly flows: Flows;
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
  /** While a probe hears of an instruction: the one before it. */
  readonly previousAddress: number;
  readonly previousPlace: Place;
  /** True while a stretch that has run before runs again. */
  readonly rerunning: boolean;
  /** Stops the game after this step, if the user has turned on the event breakpoint so named. */
  raise(event: string, description: string): void;
}

export type ProbeFactory = (trace: Trace) => Probe;
