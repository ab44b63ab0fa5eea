import { interpret } from './interpreter';
import { REGISTER_COUNT } from './registers';
import type { Z80 } from './z80';

/** The T-states for which a program must have had no effect before a loop is looked for. */
const QUIET_CYCLES = 300;

/** In instructions. */
const LONGEST_LOOP = 16;

/**
 * Runs a Z80 to its deadline, jumping over the time in which it only waits.
 *
 * Most games spend much of a frame reading a flag that an interrupt will set. If one round of a loop
 * writes nothing, uses no port and leaves every register as it was, so will all the rounds before
 * the next interrupt, and they change only the clock and R.
 */
export class IdleSkipper {
  private readonly registers = new Uint8Array(REGISTER_COUNT);
  private readonly alternates = new Uint8Array(REGISTER_COUNT);

  /** `allows` is asked before each jump, which is of `rounds` rounds of `cycles` each. */
  constructor(
    private readonly cpu: Z80,
    private readonly allows: (rounds: number, cycles: number) => boolean,
  ) {}

  run(): void {
    const cpu = this.cpu;
    while (cpu.clock < cpu.deadline) {
      cpu.hadEffect = false;
      interpret(cpu, cpu.clock + QUIET_CYCLES);
      if (!cpu.hadEffect) {
        this.skipLoop();
      }
    }
  }

  private skipLoop(): void {
    const cpu = this.cpu;
    const { clock, refresh, wz, flags, alternateFlags, iff1, iff2, aftermath } = cpu;
    copy(cpu.registers, this.registers);
    copy(cpu.alternates, this.alternates);
    const idle =
      this.runOneRound() &&
      !cpu.hadEffect &&
      cpu.wz === wz &&
      cpu.flags === flags &&
      cpu.alternateFlags === alternateFlags &&
      cpu.iff1 === iff1 &&
      cpu.iff2 === iff2 &&
      cpu.aftermath === aftermath &&
      matches(cpu.registers, this.registers) &&
      matches(cpu.alternates, this.alternates);
    const roundCycles = cpu.clock - clock;
    const timeLeft = cpu.deadline - cpu.clock;
    const rounds = idle && timeLeft > 0 ? Math.floor(timeLeft / roundCycles) : 0;
    if (rounds > 0 && this.allows(rounds, roundCycles)) {
      cpu.clock += rounds * roundCycles;
      cpu.refresh = (cpu.refresh + rounds * ((cpu.refresh - refresh) & 0x7f)) & 0x7f;
    }
  }

  /** Whether the program soon came back to where it was. */
  private runOneRound(): boolean {
    const cpu = this.cpu;
    const start = cpu.pc;
    for (let count = 0; count < LONGEST_LOOP && cpu.clock < cpu.deadline; count++) {
      interpret(cpu, 0);
      if (cpu.pc === start) {
        return true;
      }
    }
    return false;
  }
}

// For so few bytes, plain loops beat the built-in methods.
function copy(source: Uint8Array, target: Uint8Array): void {
  for (let index = 0; index < source.length; index++) {
    target[index] = source[index];
  }
}

function matches(source: Uint8Array, copied: Uint8Array): boolean {
  for (let index = 0; index < source.length; index++) {
    if (source[index] !== copied[index]) {
      return false;
    }
  }
  return true;
}
