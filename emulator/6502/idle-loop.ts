import type { Cpu } from './cpu';

/** Loops that wait are short. This leaves room for one that calls a routine or two. */
const LONGEST_LOOP = 24;

/**
 * Notices a program going round a loop that changes nothing, as games do while they wait.
 *
 * If the CPU comes back to the same registers having changed no byte and touched no chip, every
 * further round must be the same until something outside acts, and nothing can before the CPU's
 * deadline. Skipping those rounds is therefore exact.
 */
export class IdleLoop {
  /** The cycles of one round, once `judge` has found it closed. */
  period = 0;
  private start = 0;
  private steps = 0;
  private pc = 0;
  private registers = 0;
  private status = 0;
  private interruptDue = false;

  constructor(private readonly cpu: Cpu) {}

  /** Takes the CPU's present state as the start of a round. */
  begin(): void {
    const { cpu } = this;
    this.start = cpu.clock;
    this.steps = 0;
    this.pc = cpu.pc;
    this.registers = this.packRegisters();
    this.status = this.packStatus();
    this.interruptDue = cpu.interruptDue;
    cpu.changes = 0;
  }

  /** To be called after each step. */
  judge(): 'open' | 'closed' | 'busy' {
    const { cpu } = this;
    if (cpu.changes !== 0 || ++this.steps > LONGEST_LOOP) {
      return 'busy';
    }
    if (cpu.pc !== this.pc) {
      return 'open';
    }
    const isSame =
      this.packRegisters() === this.registers &&
      this.packStatus() === this.status &&
      cpu.interruptDue === this.interruptDue;
    this.period = cpu.clock - this.start;
    return isSame ? 'closed' : 'busy';
  }

  /** How many more whole rounds end before the cycle `limit`, and before the deadline. */
  roundsBefore(limit: number): number {
    const { cpu } = this;
    return Math.max(0, ((Math.min(limit, cpu.deadline) - 1 - cpu.clock) / this.period) | 0);
  }

  private packRegisters(): number {
    const { a, x, y } = this.cpu;
    return (a << 16) | (x << 8) | y;
  }

  private packStatus(): number {
    return (this.cpu.s << 8) | this.cpu.status;
  }
}
