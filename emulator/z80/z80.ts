import { Access } from '../observer';
import { CLOCK_RANGE, type Stateful, type StateStream } from '../state';
import { Aftermath, Flag, Pair, Register, REGISTER_COUNT } from './registers';

/** What a Z80 is wired to. */
export interface Z80Bus {
  /** The four bytes from an address on, as a little-endian word: enough for any instruction. */
  fetch(address: number): number;
  read(address: number, access: Access): number;
  write(address: number, value: number, access: Access): void;
  /** For a port, the CPU's clock is at the end of that very machine cycle. */
  input(port: number): number;
  output(port: number, value: number): void;
  /** Asked before each instruction while `Z80.watched` is set. */
  stopsBefore(address: number): boolean;
  /** A return instruction has reached `Z80.watchedReturn`. */
  returned(): void;
}

/**
 * The state and bus cycles of an NMOS Z80, with its undocumented flags and latches.
 *
 * Its owner has `interpret` run it up to `deadline`, and between runs decides about interrupts.
 * Whatever may let a waiting interrupt in ends the run early, so no instruction looks for one.
 */
export class Z80 implements Stateful {
  /** T-states, from a start that the owner moves so that the number stays small. */
  clock = 0;
  deadline = 0;

  readonly registers = new Uint8Array(REGISTER_COUNT);
  private readonly pairs = new DataView(this.registers.buffer);
  /** The alternate set, laid out like `registers`. */
  readonly alternates = new Uint8Array(Register.A + 1);
  flags = 0;
  alternateFlags = 0;
  pc = 0;
  /** The internal address latch, also known as MEMPTR. It shows in X and Y after BIT n,(HL). */
  wz = 0;
  i = 0;
  /** The seven bits of R that count. */
  refresh = 0;
  private refreshTopBit = 0;
  iff1 = false;
  iff2 = false;
  interruptMode = 0;
  halted = false;
  aftermath: number = Aftermath.None;

  /** Whether /INT may be low, so that enabling interrupts has to end the run. */
  interruptRequested = false;
  watched = false;
  /** The address that the bus wants to hear of a return to, or -1. */
  watchedReturn = -1;
  /** Set by all that a loop could not repeat unnoticed: writes, ports and uses of R. */
  hadEffect = false;

  constructor(readonly bus: Z80Bus) {}

  get a(): number {
    return this.registers[Register.A];
  }

  set a(value: number) {
    this.registers[Register.A] = value;
  }

  get sp(): number {
    return this.pair(Pair.SP);
  }

  set sp(value: number) {
    this.setPair(Pair.SP, value);
  }

  get r(): number {
    return this.refreshTopBit | this.refresh;
  }

  set r(value: number) {
    this.refreshTopBit = value & 0x80;
    this.refresh = value & 0x7f;
  }

  get acceptsInterrupt(): boolean {
    return this.iff1 && !this.defersInterrupts;
  }

  get acceptsNmi(): boolean {
    return (this.aftermath & Aftermath.Prefix) === 0;
  }

  /** Whether an interrupt that is refused now may be accepted after one more instruction. */
  get defersInterrupts(): boolean {
    return (this.aftermath & (Aftermath.EnabledInterrupts | Aftermath.Prefix)) !== 0;
  }

  /** Passes the time until `deadline` as a halted CPU does, in idle opcode fetches. */
  stayHalted(): void {
    const fetches = (this.deadline - this.clock + 3) >> 2;
    this.clock += 4 * fetches;
    this.refresh = (this.refresh + fetches) & 0x7f;
  }

  endRun(): void {
    this.deadline = 0;
  }

  /** Answers /INT, with `busByte` on the data bus. In mode 0 that must be an RST opcode. */
  enterInterrupt(busByte: number): void {
    if (this.aftermath & Aftermath.CopiedInterruptFlag) {
      this.flags &= ~Flag.Parity;
    }
    this.iff2 = false;
    this.acknowledge(13);
    if (this.interruptMode === 2) {
      this.clock += 6;
      this.jump(this.readWord((this.i << 8) | busByte));
    } else {
      this.jump(this.interruptMode === 1 ? 0x38 : busByte & 0x38);
    }
  }

  enterNmi(): void {
    this.acknowledge(11);
    this.jump(0x66);
  }

  reset(): void {
    this.pc = this.i = this.r = this.interruptMode = 0;
    this.iff1 = this.iff2 = this.halted = false;
    this.aftermath = Aftermath.None;
  }

  pair(pair: Pair): number {
    return this.pairs.getUint16(pair);
  }

  setPair(pair: Pair, value: number): void {
    this.pairs.setUint16(pair, value);
  }

  /** HL, or IX or IY plus the displacement in the low byte of `operand`. */
  operandAddress(pointer: Pair, operand: number): number {
    const base = this.pair(pointer);
    return pointer === Pair.HL ? base : (this.wz = (base + ((operand << 24) >> 24)) & 0xffff);
  }

  write(address: number, value: number, access: Access): void {
    this.hadEffect = true;
    this.bus.write(address, value, access);
  }

  readWord(address: number): number {
    this.wz = (address + 1) & 0xffff;
    return this.bus.read(address, Access.Data) | (this.bus.read(this.wz, Access.Data) << 8);
  }

  writeWord(address: number, value: number): void {
    this.wz = (address + 1) & 0xffff;
    this.write(address, value & 0xff, Access.Data);
    this.write(this.wz, value >> 8, Access.Data);
  }

  push(value: number): void {
    const address = (this.pair(Pair.SP) - 2) & 0xffff;
    this.setPair(Pair.SP, address);
    this.write((address + 1) & 0xffff, value >> 8, Access.Stack);
    this.write(address, value & 0xff, Access.Stack);
  }

  pop(): number {
    const address = this.pair(Pair.SP);
    this.setPair(Pair.SP, address + 2);
    const low = this.bus.read(address, Access.Stack);
    return low | (this.bus.read((address + 1) & 0xffff, Access.Stack) << 8);
  }

  input(port: number): number {
    this.hadEffect = true;
    return this.bus.input(port);
  }

  output(port: number, value: number): void {
    this.hadEffect = true;
    this.bus.output(port, value);
  }

  jump(address: number): void {
    this.pc = this.wz = address;
  }

  /** By the displacement in the low byte of `operand`. */
  jumpRelative(operand: number): void {
    this.clock += 5;
    this.pc = this.wz = (this.pc + ((operand << 24) >> 24)) & 0xffff;
  }

  call(address: number): void {
    this.push(this.pc);
    this.jump(address);
  }

  return(): void {
    this.jump(this.pop());
    if (this.pc === this.watchedReturn) {
      this.bus.returned();
    }
  }

  transferState(state: StateStream): void {
    this.clock = state.integer('clock', this.clock, CLOCK_RANGE);
    state.array('registers', this.registers);
    state.array('alternates', this.alternates);
    this.flags = state.integer('flags', this.flags);
    this.alternateFlags = state.integer('alternateFlags', this.alternateFlags);
    this.pc = state.integer('pc', this.pc, [0, 0xffff]);
    this.wz = state.integer('wz', this.wz);
    this.i = state.integer('i', this.i);
    this.r = state.integer('r', this.r);
    this.iff1 = state.boolean('iff1', this.iff1);
    this.iff2 = state.boolean('iff2', this.iff2);
    this.interruptMode = state.integer('interruptMode', this.interruptMode);
    this.halted = state.boolean('halted', this.halted);
    this.aftermath = state.integer('aftermath', this.aftermath);
  }

  private acknowledge(cycles: number): void {
    this.iff1 = this.halted = false;
    this.aftermath = Aftermath.None;
    this.refresh = (this.refresh + 1) & 0x7f;
    this.clock += cycles;
    this.push(this.pc);
  }
}
