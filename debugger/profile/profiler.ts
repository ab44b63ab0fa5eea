/**
 * Counts every cycle to a routine. A call runs from the routine's first instruction to the end of
 * its return, and an interrupt from the first cycle of its entry.
 *
 * The figures are of all that has been played since `clear`: going back in time neither adds to
 * them nor undoes them.
 */
import type { Machine } from '../../emulator/machine';
import { Access } from '../../emulator/observer';
import type { StateStream } from '../../emulator/state';
import type { Place } from '../../hardware/memory';
import { type FrameKind, MOST_FRAMES } from '../trace/call-stack';
import { DisplaySwitch } from '../trace/display-switch';
import type { Probe, Sort, Trace } from '../trace/probe';
import { type CallNode, CallTree, type Routine } from './call-tree';
import { describeRoutine } from './describe-routine';
import { FrameLog } from './frame-log';
import { IdleCode } from './idle-code';
import { IDLE, type Profile } from './profile';

interface Activation {
  readonly node: CallNode;
  isHandler: boolean;
  /** Its cycles are counted by an outer call of the same routine, with no interrupt between. */
  isRecursive: boolean;
  /** Its own cycles so far, and those of the calls that it has finished. */
  inclusive: number;
  /** When its bar in this frame's chart began. */
  barStart: number;
}

export class Profiler implements Probe {
  tree = new CallTree();
  private log = new FrameLog();
  private idleCode: IdleCode;
  private readonly display: DisplaySwitch;
  private stack: Activation[] = [];
  /** True while the past is being run again, and until the stack is known once more. */
  private isLost = true;
  private isIdle = false;
  /** Shown frames that ended with the program waiting. With too few, it has no idle loop to judge by. */
  private restedFrames = 0;
  private countedUntil = 0;
  private idleSince = 0;
  private cycles = 0;
  private idle = 0;
  private frame = 0;
  /** How far loaded states have moved the machine's count of frames from the trace's. */
  private frameShift = 0;
  private frameStart = 0;
  private frameIdle = 0;
  private lastVideoWrite = 0;
  private blankBudget = 0;
  private wasShownAtStart = false;

  constructor(private readonly trace: Trace) {
    this.idleCode = new IdleCode(trace.machine);
    this.display = new DisplaySwitch(trace);
  }

  instruction(address: number, place: Place): Sort {
    const isIdle = this.idleCode.isIdle(address, place);
    if (!this.isLost || this.findStack()) {
      this.catchUp(this.trace.instructionTime);
      if (isIdle !== this.isIdle) {
        this.setIdle(isIdle, this.trace.instructionTime);
      }
    }
    return isIdle ? 1 : 0;
  }

  output(place: Place, value: number, access: Access): void {
    let isVideo = access === Access.Port || access === Access.Dma;
    if (place === this.display.register) {
      const wasOn = this.display.isOn;
      this.display.noteWrite(value);
      // A game that blanks the display for its writes is not done until it is on again.
      isVideo = this.display.isOn && !wasOn;
    }
    // After the program has waited out the blank, a write is a raster effect and not an overrun.
    if (isVideo && this.frameIdle < this.blankBudget) {
      this.lastVideoWrite = this.trace.time;
    }
  }

  /** Time is counted by the clock, so rounds of a loop that the machine skips need no more. */
  repeat(): void {}

  enter(kind: FrameKind, address: number, place: Place, time: number): void {
    if (!this.isLost) {
      this.push(kind, address, place, this.countUpTo(time)).node.routine.calls++;
    }
  }

  exit(_kind: FrameKind, time: number): void {
    if (!this.isLost && this.stack.length > 1) {
      this.pop(this.countUpTo(time));
    }
  }

  /** The frame before is still open if the CPU has been halted ever since. */
  frameEnding(): void {
    if (!this.isLost) {
      this.catchUp(this.trace.time);
    }
  }

  rebuilt(): void {
    this.idleCode = new IdleCode(this.trace.machine);
  }

  leaving(): void {
    this.countToPresent();
  }

  futureDropped(): void {
    this.log.markReplacedFrom(this.trace.frame);
  }

  stateLoaded(): void {
    this.loseStack();
  }

  transferState(state: StateStream): void {
    state.part('display', this.display);
    if (state.loading) {
      this.loseStack();
    }
  }

  /** Forgets every figure, and counts again from the next instruction. */
  clear(): void {
    this.loseStack();
    this.tree = new CallTree();
    this.log = new FrameLog();
    this.cycles = 0;
    this.idle = 0;
  }

  /** Calls that have not yet returned count with their cycles so far. */
  profile(): Profile {
    const { machine } = this.trace;
    this.countToPresent();
    const { cyclesPerSecond, framesPerSecond, instructionSet } = machine.description;
    const frameBudget = cyclesPerSecond / framesPerSecond;
    const unfinished = this.unfinishedCycles();
    return {
      timeUnit: instructionSet.timeUnit,
      cyclesPerSecond,
      frameBudget: Math.round(frameBudget),
      verticalBlankBudget: verticalBlankCycles(machine),
      frameCount: this.log.count,
      lagFrameCount: this.log.lagCount,
      cycles: this.cycles,
      idle: this.idle,
      routines: this.tree.routines.map((routine) =>
        describeRoutine(this.trace, routine, unfinished.get(routine) ?? 0),
      ),
      frames: this.log.latest,
      lastFrame: this.log.lastChart,
      worstFrame: this.log.worstChart,
      worstVideoFrame: this.log.worstVideo,
    };
  }

  /** Cycles are otherwise counted only when the routine changes. */
  private countToPresent(): void {
    if (!this.isLost) {
      this.catchUp(this.trace.time);
      this.count(this.trace.time);
    }
  }

  /** Closes the frame, if it had ended by then. */
  private catchUp(time: number): void {
    if (this.trace.frame !== this.frame && this.trace.frameTime <= time) {
      this.endFrame();
    }
  }

  /** For a change of routine. Returns its moment, which is never before what has been counted. */
  private countUpTo(time: number): number {
    this.catchUp(time);
    const moment = Math.max(time, this.countedUntil);
    this.setIdle(false, moment);
    return moment;
  }

  /** Gives the time since the last count to whatever is running. */
  private count(until: number): void {
    const cycles = until - this.countedUntil;
    this.countedUntil = until;
    this.cycles += cycles;
    if (this.isIdle) {
      this.idle += cycles;
      this.frameIdle += cycles;
    } else {
      const top = this.stack[this.stack.length - 1];
      top.inclusive += cycles;
      top.node.exclusive += cycles;
      top.node.routine.exclusive += cycles;
    }
  }

  private setIdle(isIdle: boolean, time: number): void {
    this.count(time);
    if (this.isIdle) {
      this.addBar(IDLE, this.stack.length, this.idleSince, time);
    }
    this.isIdle = isIdle;
    this.idleSince = time;
  }

  private push(kind: FrameKind, address: number, place: Place, time: number): Activation {
    const node = this.tree.nodeFor(this.stack[this.stack.length - 1].node, kind, address, place);
    const isHandler = kind !== 'call';
    const isRecursive = !isHandler && this.isRunning(node.routine);
    const activation = { node, isHandler, isRecursive, inclusive: 0, barStart: time };
    // The main program is on this stack, but has no frame.
    if (this.stack.push(activation) > MOST_FRAMES + 1) {
      this.forgetOutermostCall();
    }
    return activation;
  }

  /** As the call stack has. Its cycles so far stand, and the calls inside it count the rest. */
  private forgetOutermostCall(): void {
    const { stack } = this;
    const [forgotten] = stack.splice(1, 1);
    this.credit(forgotten, stack[0]);
    const heir = stack.find(({ node }) => node.routine === forgotten.node.routine);
    if (heir) {
      heir.isRecursive = false;
    }
    stack[1].isHandler ||= forgotten.isHandler;
  }

  private isRunning(routine: Routine): boolean {
    for (let depth = this.stack.length - 1; depth >= 0; depth--) {
      const { node, isHandler } = this.stack[depth];
      if (node.routine === routine || isHandler) {
        return node.routine === routine;
      }
    }
    return false;
  }

  private pop(time: number): void {
    const { stack } = this;
    const ended = stack.pop()!;
    this.credit(ended, stack.at(-1));
    this.addBar(ended.node.routine.index, stack.length, ended.barStart, time);
  }

  /** Adds the cycles of a call that is over to its routine, and to its caller. */
  private credit(ended: Activation, caller: Activation | undefined): void {
    const { node, isHandler, isRecursive, inclusive } = ended;
    const { routine } = node;
    routine.worst = Math.max(routine.worst, inclusive);
    if (!isRecursive) {
      routine.inclusive += inclusive;
    }
    if (caller && !isHandler) {
      caller.inclusive += inclusive;
    }
  }

  private addBar(routine: number, depth: number, start: number, end: number): void {
    this.log.addBar(routine, depth, start - this.frameStart, end - this.frameStart);
  }

  private endFrame(): void {
    const end = Math.max(this.trace.frameTime, this.countedUntil);
    this.setIdle(this.isIdle, end);
    this.stack.forEach(({ node, barStart }, depth) =>
      this.addBar(node.routine.index, depth, barStart, end),
    );
    const wasShown = this.wasShownAtStart && this.display.isOn;
    this.restedFrames += Number(wasShown && this.isIdle);
    const use = {
      frame: this.frame + this.frameShift,
      sinceLaunch: this.frame,
      busy: end - this.frameStart - this.frameIdle,
      video: wasShown ? Math.max(0, this.lastVideoWrite - this.frameStart) : 0,
      isShown: wasShown,
      isLag: wasShown && this.restedFrames >= 2 && !this.isIdle,
    };
    this.log.endFrame(use);
    this.startFrame(end);
  }

  private startFrame(time: number): void {
    this.frame = this.trace.frame;
    this.frameStart = time;
    this.frameIdle = 0;
    this.lastVideoWrite = 0;
    this.blankBudget = verticalBlankCycles(this.trace.machine);
    this.wasShownAtStart = this.display.isOn;
    this.stack.forEach((activation) => (activation.barStart = time));
  }

  private loseStack(): void {
    while (this.stack.length > 0) {
      this.pop(this.countedUntil);
    }
    this.log.discardBars();
    this.isLost = true;
  }

  /** False while the past is still being run again. */
  private findStack(): boolean {
    const { rerunning, instructionTime, calls, frameTime, frame, machine } = this.trace;
    if (rerunning) {
      return false;
    }
    this.isLost = false;
    this.isIdle = false;
    this.countedUntil = instructionTime;
    this.frameShift = machine.frame - frame;
    this.stack = [
      { node: this.tree.main, isHandler: true, isRecursive: false, inclusive: 0, barStart: 0 },
    ];
    for (const { kind, entryAddress, entryPlace } of calls.frames().reverse()) {
      const { routine } = this.push(kind, entryAddress, entryPlace, instructionTime).node;
      // A call that was under way at `clear` will add cycles, which its mean must share out.
      routine.calls ||= 1;
    }
    this.startFrame(frameTime);
    // What went before in this frame is not known, and is not held against it.
    this.frameIdle = instructionTime - frameTime;
    return true;
  }

  /** For each routine on the stack, the cycles of its outermost call so far. */
  private unfinishedCycles(): Map<Routine, number> {
    const cycles = new Map<Routine, number>();
    let inner = 0;
    for (const { node, isHandler, isRecursive, inclusive } of this.stack.toReversed()) {
      cycles.set(
        node.routine,
        (cycles.get(node.routine) ?? 0) + (isRecursive ? 0 : inclusive + inner),
      );
      inner = isHandler ? 0 : inclusive + inner;
    }
    return cycles;
  }
}

function verticalBlankCycles({ description }: Machine): number {
  const { cyclesPerSecond, framesPerSecond, scanlines } = description;
  return Math.floor(
    (cyclesPerSecond * description.verticalBlank().lineCount) / framesPerSecond / scanlines,
  );
}
