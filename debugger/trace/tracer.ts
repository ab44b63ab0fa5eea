/**
 * The observer that the debugger puts on a machine. It keeps the call stack and the last writers,
 * and passes what it sees on to breakpoints and probes. It needs no history, so it also serves to
 * run probes headless: `new Tracer(machine, info, probes)`, then `run()` for each frame.
 */
import type { Machine } from '../../emulator/machine';
import { Access, type Interrupt, type MachineEvent, type Observer } from '../../emulator/observer';
import type { Stateful, StateStream } from '../../emulator/state';
import { NOWHERE, type Place } from '../../hardware/memory';
import { instructionAt } from '../bytes';
import type { DebugInfo } from '../program/debug-info';
import { CallStack, type CallStackOwner, type FrameKind } from './call-stack';
import { LastWriters, Writer } from './last-writers';
import type { Probe, ProbeFactory, Trace } from './probe';
import { Mark, Marks } from './marks';

/** Whoever set the marks, to be told when one is met. */
export interface Traps {
  /** Whether something noted is waiting to be judged. */
  readonly hasMet: boolean;
  stopsBefore(address: number, place: Place): boolean;
  noteAccess(mark: Mark, address: number, place: Place, value: number, previous: number): void;
  noteEvent(event: string, description?: string): void;
}

/** Asked before each instruction. It may be asked twice at one moment. */
export type InstructionTest = (address: number, place: Place) => boolean;

type Hooked<Hook extends keyof Probe> = readonly Required<Pick<Probe, Hook>>[];

export class Tracer implements Observer, Trace, CallStackOwner, Stateful {
  readonly calls: CallStack;
  readonly writers: LastWriters;
  readonly marks = new Marks();
  readonly frameLength: number;
  traps: Traps | undefined;
  stopsAt: InstructionTest | undefined;
  instructionAddress = 0;
  instructionPlace = NOWHERE;
  instructionTime = -1;
  frame = 0;
  /** The time at which the last frame ended. */
  frameTime = 0;
  /** The time up to which the game has run before. */
  furthestTime = 0;
  private timeOffset = 0;
  /** The next instruction has had its chance to stop the game, and is not to get another. */
  private hasArrived = false;
  /** The last byte read, which a write in the same instruction may be a copy of. */
  private readPlace = NOWHERE;
  private readValue = 0;
  /** When something last happened that would not be the same if it were skipped. */
  private busyTime = 0;
  private mustHearEveryRound = false;
  private probes: readonly Probe[] = [];
  private instructionProbes: Hooked<'instruction'> = [];
  private readProbes: Hooked<'read'> = [];
  private writeProbes: Hooked<'write'> = [];

  constructor(
    readonly machine: Machine,
    public info: DebugInfo | undefined,
    probes: readonly ProbeFactory[] = [],
  ) {
    const { cyclesPerSecond, framesPerSecond } = machine.description;
    this.frameLength = Math.round(cyclesPerSecond / framesPerSecond);
    this.calls = new CallStack(machine, this);
    this.writers = new LastWriters(machine);
    this.setProbes(probes.map((create) => create(this)));
    machine.observe(this);
  }

  get time(): number {
    return this.machine.cycle + this.timeOffset;
  }

  get rerunning(): boolean {
    return this.instructionTime < this.furthestTime && this.time <= this.furthestTime;
  }

  /** Only a probe with no state may come or go while there is a history. */
  attach(probe: Probe): void {
    this.setProbes([...this.probes, probe]);
  }

  detach(probe: Probe): void {
    this.setProbes(this.probes.filter((other) => other !== probe));
  }

  /** As `Machine.run`. Returns whether a frame ended. */
  run(untilTime = Infinity): boolean {
    const { machine } = this;
    const until = untilTime === Infinity ? undefined : untilTime - this.timeOffset;
    const frameEnded = machine.run(until) === 'frame';
    if (frameEnded) {
      this.frame++;
      this.frameTime = this.time;
    }
    this.followStack(machine.programCounter);
    this.arrive();
    return frameEnded;
  }

  /** Whoever runs the tracer judges the moments between runs, so the next run must not. */
  arrive(): void {
    this.hasArrived = this.machine.nextStep === 'instruction';
  }

  /** Makes a change from outside the program. However it moves the machine's clock, it takes no time. */
  intervene(change: () => void): void {
    const { time } = this;
    change();
    this.timeOffset = time - this.machine.cycle;
    this.calls.catchUp();
    this.arrive();
  }

  noteEdit(place: Place): void {
    this.writers.record(place, Writer.User, NOWHERE, this.time);
    this.probes.forEach((probe) => probe.edited?.(place));
  }

  noteLoadedState(): void {
    this.calls.clear();
    this.writers.clear();
    this.instructionPlace = NOWHERE;
    this.probes.forEach((probe) => probe.stateLoaded?.());
  }

  /** Whether the next instruction is only another round of an LDIR, or one of its kin. */
  isRepeating(address: number, place: Place): boolean {
    return (
      place === this.instructionPlace && instructionAt(this.machine, address).flow === 'repeat'
    );
  }

  raise(event: string, description: string): void {
    this.traps?.noteEvent(event, description);
  }

  instruction(address: number, place: Place): boolean {
    if (this.hasArrived) {
      this.hasArrived = false;
      this.busyTime = this.time;
    } else {
      // A probe may raise an event on hearing of a call or a return.
      if (this.followStack(address) && this.traps?.hasMet) {
        return true;
      }
      if (this.marks.mayStopAt(address, place)) {
        this.busyTime = this.time;
        if (this.traps?.stopsBefore(address, place)) {
          return true;
        }
      }
      if (this.stopsAt !== undefined && this.stopsAt(address, place)) {
        return true;
      }
    }
    this.instructionAddress = address;
    this.instructionPlace = place;
    this.instructionTime = this.time;
    this.readPlace = NOWHERE;
    const probes = this.instructionProbes;
    for (let index = 0; index < probes.length; index++) {
      probes[index].instruction(address, place);
    }
    return false;
  }

  repeat(rounds: number, cycles: number): boolean {
    if (this.mustHearEveryRound || this.stopsAt || this.busyTime >= this.time - cycles) {
      return false;
    }
    for (const probe of this.probes) {
      probe.repeat?.(rounds, cycles);
    }
    this.instructionTime += rounds * cycles;
    return true;
  }

  read(address: number, place: Place, value: number, access: Access): void {
    this.readPlace = place;
    this.readValue = value;
    if (this.marks.mayWatch(Mark.Read, address, place)) {
      this.busyTime = this.instructionTime;
      this.traps?.noteAccess(Mark.Read, address, place, value, value);
    }
    const probes = this.readProbes;
    for (let index = 0; index < probes.length; index++) {
      probes[index].read(address, place, value, access);
    }
  }

  write(address: number, place: Place, value: number, previous: number, access: Access): void {
    this.busyTime = this.instructionTime;
    // OTIR is to the Master System's sprites what DMA is to the NES's.
    const isSentOn = (access === Access.Dma || access === Access.Port) && value === this.readValue;
    if (!isSentOn || !this.writers.inherit(place, this.readPlace)) {
      this.writers.record(place, Writer.Instruction, this.instructionPlace, this.instructionTime);
    }
    if (this.marks.mayWatch(Mark.Write, address, place)) {
      this.traps?.noteAccess(Mark.Write, address, place, value, previous);
    }
    const probes = this.writeProbes;
    for (let index = 0; index < probes.length; index++) {
      probes[index].write(address, place, value, previous, access);
    }
  }

  interrupt(kind: Interrupt, returnAddress: number): void {
    this.hasArrived = false;
    this.busyTime = this.time;
    this.calls.interrupt(kind, returnAddress);
    if (kind === 'nmi' || kind === 'irq') {
      const handler = this.machine.resolve('cpu', this.machine.programCounter);
      for (const address of this.calls.interruptAddresses()) {
        this.writers.record(
          this.machine.resolve('cpu', address),
          Writer.Interrupt,
          handler,
          this.time,
        );
      }
    }
    this.traps?.noteEvent(kind);
    for (const probe of this.probes) {
      probe.interrupt?.(kind, returnAddress);
    }
  }

  event(kind: MachineEvent, scanline: number, dot: number): void {
    this.traps?.noteEvent(kind);
    for (const probe of this.probes) {
      probe.event?.(kind, scanline, dot);
    }
  }

  hazard(...report: Parameters<Observer['hazard']>): void {
    for (const probe of this.probes) {
      probe.hazard?.(...report);
    }
  }

  entered(kind: FrameKind, address: number, place: Place): void {
    for (const probe of this.probes) {
      probe.enter?.(kind, address, place);
    }
  }

  exiting(kind: FrameKind): void {
    for (const probe of this.probes) {
      probe.exit?.(kind);
    }
  }

  /** The machine's state, and all that is known about it but the last writers. */
  transferState(state: StateStream): void {
    state.part('machine', this.machine);
    state.part('calls', this.calls);

    this.instructionAddress = state.integer('instructionAddress', this.instructionAddress);
    this.instructionPlace = state.integer('instructionPlace', this.instructionPlace);
    this.instructionTime = state.float('instructionTime', this.instructionTime);
    this.frame = state.integer('frame', this.frame);
    this.frameTime = state.float('frameTime', this.frameTime);
    this.timeOffset = state.float('timeOffset', this.timeOffset);
    this.readPlace = state.integer('readPlace', this.readPlace);
    this.readValue = state.integer('readValue', this.readValue);
    for (const probe of this.probes) {
      probe.transferState?.(state);
    }
    if (state.loading) {
      this.arrive();
    }
  }

  /** Returns whether there was anything to follow. */
  private followStack(address: number): boolean {
    const { calls } = this;
    const { stackPointer } = this.machine;
    if (stackPointer === calls.stackPointer && !calls.isTopPopped) {
      return false;
    }
    this.busyTime = this.instructionTime;
    calls.follow(address, stackPointer);
    return true;
  }

  private setProbes(probes: readonly Probe[]): void {
    const hooked = <Hook extends keyof Probe>(hook: Hook): Hooked<Hook> =>
      probes.filter((probe) => hook in probe) as unknown as Hooked<Hook>;
    this.probes = probes;
    this.mustHearEveryRound = probes.some(
      (probe) => ('instruction' in probe || 'read' in probe) && !('repeat' in probe),
    );
    this.instructionProbes = hooked('instruction');
    this.readProbes = hooked('read');
    this.writeProbes = hooked('write');
  }
}
