/** What the profiler has measured, as plain data. Every time is in CPU cycles. */

export type Context = 'main' | 'nmi' | 'irq' | 'brk';

export interface RoutineProfile {
  readonly name: string;
  /** A routine that is called both from the main program and from a handler is listed for each. */
  readonly context: Context;
  readonly address: number | undefined;
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly calls: number;
  /** With what it calls. No figure includes idle loops, or interrupts that came meanwhile. */
  readonly inclusive: number;
  readonly exclusive: number;
  /** The longest single call, with what it calls. */
  readonly worst: number;
}

/** For `sinceLaunch`: the frame was in a future that a change to the past has replaced. */
export const REPLACED = -1;

export interface FrameUse {
  /** Its number on the screen when it was played. A loaded state sets that back or forward. */
  readonly frame: number;
  /** How many frames lead up to it from the launch, which is how history finds it, or `REPLACED`. */
  readonly sinceLaunch: number;
  /** All but the idle loops. */
  readonly busy: number;
  /** From the start of the vertical blank to the last write to video memory; 0 with the display off. */
  readonly video: number;
  /** The display was on at both its ends. */
  readonly isShown: boolean;
  /** The display was on and the program was still working when the frame ended. */
  readonly isLag: boolean;
}

/** One bar of a flame chart. Times count from the start of the frame, which is its vertical blank. */
export interface FlameBar {
  /** An index into `Profile.routines`, or IDLE. */
  readonly routine: number;
  readonly depth: number;
  readonly start: number;
  readonly end: number;
}

export const IDLE = -1;

export interface FlameChart extends FrameUse {
  readonly bars: readonly FlameBar[];
}

export interface Profile {
  readonly timeUnit: string;
  readonly cyclesPerSecond: number;
  readonly frameBudget: number;
  readonly verticalBlankBudget: number;
  readonly frameCount: number;
  readonly lagFrameCount: number;
  readonly cycles: number;
  readonly idle: number;
  /** The first is the main program outside every call. */
  readonly routines: readonly RoutineProfile[];
  /** The latest frames, oldest first. */
  readonly frames: readonly FrameUse[];
  readonly lastFrame: FlameChart | undefined;
  /** The busiest. Frames with the display off, when games load, count only if there are no others. */
  readonly worstFrame: FlameChart | undefined;
  /** The frame with the latest write to video memory. */
  readonly worstVideoFrame: FrameUse | undefined;
}
