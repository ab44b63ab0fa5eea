import type { Stateful, StateStream } from '../../emulator/state';
import { memoryOf, NOWHERE, type Place } from '../../hardware/memory';
import { hex } from '../../hardware/numbers';
import { type ConsoleFacts, consoleFacts } from '../console-facts';
import type { Variable } from '../program/variables';
import type { Trace } from '../trace/probe';
import type { Report } from './problem';
import { ALL_BITS, type WrittenMemory } from './written-memory';

/**
 * The `stack-overflow` check. It follows the stack by its accesses alone: one that does not carry on
 * from the last shows that the program has pointed the stack somewhere new.
 */
export class StackWatch implements Stateful {
  /** The address of the byte that was pushed last and is still on the stack. */
  private top = -1;
  /** The address of the first byte of the present stack. */
  private base = -1;
  /** The bytes on it, and the most that there have been. */
  private depth = 0;
  private deepest = 0;
  /** How many bytes in a row one instruction has pushed, as a loop that clears memory does. */
  private runLength = 0;
  private runPlace: Place = NOWHERE;
  private readonly facts: ConsoleFacts;
  private readonly mask: number;
  private readonly variables = new Map<Place, Variable>();

  constructor(
    private readonly trace: Trace,
    private readonly written: WrittenMemory,
    private readonly report: Report,
  ) {
    this.facts = consoleFacts[trace.machine.description.console];
    this.mask = this.facts.stackMask;
    this.readBuild();
  }

  readBuild(): void {
    const { machine, info } = this.trace;
    this.variables.clear();
    for (const variable of info?.variables.values() ?? []) {
      const size = /stack/i.test(variable.symbol.name) ? 0 : variable.size;
      for (let offset = 0; offset < size; offset++) {
        this.variables.set(machine.resolve('cpu', variable.address + offset), variable);
      }
    }
  }

  /** Before the byte is marked as written. */
  push(address: number, place: Place): void {
    const { instructionPlace } = this.trace;
    if (address !== this.step(this.top, -1)) {
      this.moveBase(address);
    } else if (this.depth > this.mask || (address > this.top && this.depth > 1)) {
      // A stack that starts on the lowest byte of its page wraps at once, and has the whole page.
      const wasCleared = this.runLength > this.mask && instructionPlace !== this.runPlace;
      if (!wasCleared) {
        this.report(
          'stack-overflow',
          () => 'The stack has run past the end of its page and wrapped around.',
        );
      }
      this.moveBase(address);
    }
    this.top = address;
    this.runLength = instructionPlace === this.runPlace ? this.runLength + 1 : 1;
    this.runPlace = instructionPlace;
    if (++this.depth > this.deepest) {
      this.deepest = this.depth;
      this.judgeNewDepth(address, place);
    }
  }

  pull(address: number): void {
    if (address === this.top && this.depth > 0) {
      this.depth--;
    } else {
      // A 6502 that has pushed nothing yet can reach the foot of its page only by wrapping.
      const isEmpty = address === this.top || (this.top < 0 && this.facts.stackTopOffset > 0);
      if (isEmpty && (address & this.mask) === 0) {
        this.report(
          'stack-overflow',
          () => 'More was pulled from the stack than was pushed, and it wrapped around.',
        );
      }
      // A stack that is pointed at data, to read it quickly, begins where the reading ends.
      this.moveBase(address);
    }
    this.top = this.step(address, 1);
    this.runLength = 0;
  }

  transferState(state: StateStream): void {
    this.top = state.integer('top', this.top);
    this.base = state.integer('base', this.base);
    this.depth = state.integer('depth', this.depth);
    this.deepest = state.integer('deepest', this.deepest);
    this.runLength = state.integer('runLength', this.runLength);
    this.runPlace = state.integer('runPlace', this.runPlace);
  }

  private moveBase(address: number): void {
    this.base = address;
    this.depth = 0;
    this.deepest = 0;
  }

  private step(address: number, direction: number): number {
    return (address & ~this.mask) | ((address + direction) & this.mask);
  }

  private judgeNewDepth(address: number, place: Place): void {
    const variable = this.variables.get(place);
    const memory = place === NOWHERE ? undefined : memoryOf(place);
    if (memory !== 'ram' && memory !== 'save') {
      this.reportAt(address, (at) => `The stack has reached ${at}, which is not RAM.`);
    } else if (address >= this.facts.mapperStart) {
      this.reportAt(address, (at) => `The stack is at ${at}, on the mapper's registers.`);
    } else if (variable && !this.isMeantFor(variable, place)) {
      this.reportAt(address, (at) => `The stack has grown into ${variable.symbol.name} (${at}).`);
    }
  }

  private reportAt(address: number, describe: (at: string) => string): void {
    this.report('stack-overflow', () => describe(hex(address, 4)));
  }

  /** The stack may be pointed into a variable, or at fresh memory in order to fill it. */
  private isMeantFor(variable: Variable, place: Place): boolean {
    const { machine, flows, instructionAddress } = this.trace;
    const startsInside =
      this.variables.get(machine.resolve('cpu', this.base)) === variable && variable.size > 2;
    const isPlainPush = flows.at(instructionAddress) === 'next';
    return (
      startsInside || (isPlainPush && this.written.bitsOf(place) !== ALL_BITS && this.isFilling())
    );
  }

  /** A fill pushes the same byte over and over. */
  private isFilling(): boolean {
    const { machine } = this.trace;
    const first = machine.peek('cpu', this.base);
    for (let address = this.top; address < this.base; address++) {
      if (machine.peek('cpu', address) !== first) {
        return false;
      }
    }
    return true;
  }
}
