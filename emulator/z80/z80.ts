import { Access } from '../observer';
import type { Stateful, StateStream } from '../state';
import { opcodes } from './instructions/opcodes';
import { Aftermath, Flag, Pair, Register, REGISTER_COUNT } from './registers';

/** What a Z80 is wired to. When it calls, its `clock` is at the end of that machine cycle. */
export interface Z80Bus {
  /** Reads an opcode or an operand. */
  fetch(address: number): number;
  read(address: number, access: Access): number;
  write(address: number, value: number, access: Access): void;
  input(port: number): number;
  output(port: number, value: number): void;
  /** A return instruction has reached `Z80.watchedReturn`. */
  returned(): void;
}

/**
 * An NMOS Z80, with its undocumented opcodes, flags and latches. Time falls out of the machine
 * cycles: 4 T-states for an opcode or a port, 3 for any other byte, and an instruction's own waits.
 *
 * Its owner calls `step` until `deadline`, and between such runs decides about interrupts. Whatever
 * may let a waiting interrupt in ends the run early, so no instruction has to look for one.
 */
export class Z80 implements Stateful {
  /** T-states, from a start that the owner moves so that the number stays small. */
  clock = 0;
  deadline = 0;

  readonly registers = new Uint8Array(REGISTER_COUNT);
  /** The alternate set, laid out like `registers`. */
  readonly alternates = new Uint8Array(Register.A + 1);
  flags = 0;
  alternateFlags = 0;
  pc = 0;
  sp = 0;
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
  /** That of the instruction before the one being executed. */
  previousAftermath: number = Aftermath.None;

  /** Whether /INT may be low, so that enabling interrupts has to end the run. */
  interruptRequested = false;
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

  /** Executes one instruction, or one round of a repeating one. The CPU must not be halted. */
  step(): void {
    this.previousAftermath = this.aftermath;
    this.aftermath = Aftermath.None;
    opcodes[this.fetchOpcode()](this);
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
    this.acknowledge(7);
    if (this.interruptMode === 2) {
      this.jump(this.readWord((this.i << 8) | busByte));
    } else {
      this.jump(this.interruptMode === 1 ? 0x38 : busByte & 0x38);
    }
  }

  enterNmi(): void {
    this.acknowledge(5);
    this.jump(0x66);
  }

  reset(): void {
    this.pc = this.i = this.r = this.interruptMode = 0;
    this.iff1 = this.iff2 = this.halted = false;
    this.aftermath = Aftermath.None;
  }

  /** Any pair but SP. */
  pair(pair: Pair): number {
    return (this.registers[pair] << 8) | this.registers[pair + 1];
  }

  setPair(pair: Pair, value: number): void {
    this.registers[pair] = value >> 8;
    this.registers[pair + 1] = value;
  }

  pairOrSp(pair: Pair): number {
    return pair === Pair.SP ? this.sp : this.pair(pair);
  }

  setPairOrSp(pair: Pair, value: number): void {
    if (pair === Pair.SP) {
      this.sp = value & 0xffff;
    } else {
      this.setPair(pair, value);
    }
  }

  /** For flags that an instruction works out, as against those it only moves. */
  setFlags(flags: number): void {
    this.flags = flags;
    this.aftermath = Aftermath.ChangedFlags;
  }

  fetchOpcode(): number {
    const address = this.pc;
    this.pc = (address + 1) & 0xffff;
    this.refresh = (this.refresh + 1) & 0x7f;
    this.clock += 4;
    return this.bus.fetch(address);
  }

  fetchByte(): number {
    const address = this.pc;
    this.pc = (address + 1) & 0xffff;
    this.clock += 3;
    return this.bus.fetch(address);
  }

  fetchWord(): number {
    return this.fetchByte() | (this.fetchByte() << 8);
  }

  fetchDisplacement(): number {
    return (this.fetchByte() << 24) >> 24;
  }

  /** The address of a memory operand: HL, or IX or IY plus the displacement that comes next. */
  operandAddress(pointer: Pair): number {
    return pointer === Pair.HL ? this.pair(Pair.HL) : this.indexedAddress(pointer, 5);
  }

  /** `wait` is the part of the addition that no other fetch hides. */
  indexedAddress(pointer: Pair, wait: number): number {
    this.wz = (this.pair(pointer) + this.fetchDisplacement()) & 0xffff;
    this.clock += wait;
    return this.wz;
  }

  read(address: number, access: Access = Access.Data): number {
    this.clock += 3;
    return this.bus.read(address, access);
  }

  write(address: number, value: number, access: Access = Access.Data): void {
    this.clock += 3;
    this.hadEffect = true;
    this.bus.write(address, value, access);
  }

  readWord(address: number): number {
    this.wz = (address + 1) & 0xffff;
    return this.read(address) | (this.read(this.wz) << 8);
  }

  writeWord(address: number, value: number): void {
    this.wz = (address + 1) & 0xffff;
    this.write(address, value & 0xff);
    this.write(this.wz, value >> 8);
  }

  push(value: number): void {
    this.sp = (this.sp - 1) & 0xffff;
    this.write(this.sp, value >> 8, Access.Stack);
    this.sp = (this.sp - 1) & 0xffff;
    this.write(this.sp, value & 0xff, Access.Stack);
  }

  pop(): number {
    const address = this.sp;
    this.sp = (address + 2) & 0xffff;
    const low = this.read(address, Access.Stack);
    return low | (this.read((address + 1) & 0xffff, Access.Stack) << 8);
  }

  input(port: number): number {
    this.clock += 4;
    this.hadEffect = true;
    return this.bus.input(port);
  }

  output(port: number, value: number): void {
    this.clock += 4;
    this.hadEffect = true;
    this.bus.output(port, value);
  }

  jump(address: number): void {
    this.pc = this.wz = address;
  }

  transferState(state: StateStream): void {
    this.clock = state.integer('clock', this.clock);
    state.array('registers', this.registers);
    state.array('alternates', this.alternates);
    this.flags = state.integer('flags', this.flags);
    this.alternateFlags = state.integer('alternateFlags', this.alternateFlags);
    this.pc = state.integer('pc', this.pc);
    this.sp = state.integer('sp', this.sp);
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
