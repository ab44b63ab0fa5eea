/** What the instructions do once they have an operand or its address. */
import { absolute, indexedToWrite, readPointer } from './addressing';
import type { Cpu } from './cpu';
import { STACK_PAGE, Status } from './status';

/** ANE and LXA mix A with a value that varies from chip to chip. The 2A03's is mostly this. */
const UNSTABLE_BITS = 0xff;

export function lda(cpu: Cpu, value: number): void {
  cpu.a = cpu.tested(value);
}

export function ldx(cpu: Cpu, value: number): void {
  cpu.x = cpu.tested(value);
}

export function ldy(cpu: Cpu, value: number): void {
  cpu.y = cpu.tested(value);
}

export function ora(cpu: Cpu, value: number): void {
  cpu.a = cpu.tested(cpu.a | value);
}

export function and(cpu: Cpu, value: number): void {
  cpu.a = cpu.tested(cpu.a & value);
}

export function eor(cpu: Cpu, value: number): void {
  cpu.a = cpu.tested(cpu.a ^ value);
}

export function adc(cpu: Cpu, value: number): void {
  const sum = cpu.a + value + cpu.carry;
  cpu.overflow = ((cpu.a ^ sum) & (value ^ sum) & 0x80) !== 0;
  cpu.carry = sum >> 8;
  cpu.a = cpu.tested(sum & 0xff);
}

export function sbc(cpu: Cpu, value: number): void {
  adc(cpu, value ^ 0xff);
}

export function compare(cpu: Cpu, register: number, value: number): number {
  const difference = register + 0x100 - value;
  cpu.carry = difference >> 8;
  return cpu.tested(difference & 0xff);
}

export function cmp(cpu: Cpu, value: number): void {
  compare(cpu, cpu.a, value);
}

export function bit(cpu: Cpu, value: number): void {
  cpu.zeroSource = cpu.a & value;
  cpu.signSource = value;
  cpu.overflow = (value & 0x40) !== 0;
}

export function asl(cpu: Cpu, value: number): number {
  cpu.carry = value >> 7;
  return cpu.tested((value << 1) & 0xff);
}

export function lsr(cpu: Cpu, value: number): number {
  cpu.carry = value & 1;
  return cpu.tested(value >> 1);
}

export function rol(cpu: Cpu, value: number): number {
  const result = ((value << 1) & 0xff) | cpu.carry;
  cpu.carry = value >> 7;
  return cpu.tested(result);
}

export function ror(cpu: Cpu, value: number): number {
  const result = (value >> 1) | (cpu.carry << 7);
  cpu.carry = value & 1;
  return cpu.tested(result);
}

export function inc(cpu: Cpu, value: number): number {
  return cpu.tested((value + 1) & 0xff);
}

export function dec(cpu: Cpu, value: number): number {
  return cpu.tested((value - 1) & 0xff);
}

/** Read, modify, write: the old value is written back while the new one is worked out. */
export function modify(
  cpu: Cpu,
  address: number,
  operation: (cpu: Cpu, value: number) => number,
): number {
  const value = cpu.read(address);
  cpu.writeCycle(address, value);
  const result = operation(cpu, value);
  cpu.write(address, result);
  return result;
}

/** Spends the second cycle of a one-byte instruction, which acts only after it. */
export function implied(cpu: Cpu): Cpu {
  cpu.idle();
  return cpu;
}

/** Interrupts are polled before the second cycle and the fourth, but not before the third. */
export function branch(cpu: Cpu, taken: boolean): void {
  const offset = cpu.fetch();
  if (!taken) {
    return;
  }
  const wasDue = cpu.interruptDue;
  const from = cpu.pc;
  const target = (from + ((offset << 24) >> 24)) & 0xffff;
  cpu.readCycle(from);
  const crossesPage = (target ^ from) > 0xff;
  if (crossesPage) {
    cpu.readCycle((from & 0xff00) | (target & 0xff));
  }
  if (cpu.interruptDue !== wasDue) {
    cpu.interruptDue = crossesPage || wasDue;
    cpu.pollSoon();
  }
  cpu.pc = target;
}

export function jmp(cpu: Cpu): void {
  cpu.pc = absolute(cpu);
}

export function jmpIndirect(cpu: Cpu): void {
  cpu.pc = readPointer(cpu, absolute(cpu));
}

export function jsr(cpu: Cpu): void {
  const low = cpu.fetch();
  cpu.readCycle(STACK_PAGE | cpu.s);
  cpu.pushWord(cpu.pc);
  cpu.pc = low | (cpu.fetch() << 8);
}

/** The first pull of an instruction waits two cycles for the stack pointer. */
export function firstPull(cpu: Cpu): number {
  cpu.idle();
  cpu.readCycle(STACK_PAGE | cpu.s);
  return cpu.pull();
}

export function rts(cpu: Cpu): void {
  const low = firstPull(cpu);
  cpu.pc = low | (cpu.pull() << 8);
  cpu.fetch();
}

export function rti(cpu: Cpu): void {
  cpu.loadStatus(firstPull(cpu));
  // Unlike CLI and PLP, RTI has cycles left in which to see the change.
  cpu.poll();
  const low = cpu.pull();
  cpu.pc = low | (cpu.pull() << 8);
}

export function brk(cpu: Cpu): void {
  cpu.fetch();
  cpu.enterHandler(Status.Break);
}

export function php(cpu: Cpu): void {
  implied(cpu).push(cpu.status | Status.Break);
}

export function lax(cpu: Cpu, value: number): void {
  cpu.a = cpu.x = cpu.tested(value);
}

export function las(cpu: Cpu, value: number): void {
  cpu.s &= value;
  lax(cpu, cpu.s);
}

export function anc(cpu: Cpu, value: number): void {
  and(cpu, value);
  cpu.carry = cpu.a >> 7;
}

export function arr(cpu: Cpu, value: number): void {
  cpu.a = ror(cpu, cpu.a & value);
  cpu.carry = (cpu.a >> 6) & 1;
  cpu.overflow = cpu.carry !== ((cpu.a >> 5) & 1);
}

export function ane(cpu: Cpu, value: number): void {
  lda(cpu, (cpu.a | UNSTABLE_BITS) & cpu.x & value);
}

export function lxa(cpu: Cpu, value: number): void {
  lax(cpu, (cpu.a | UNSTABLE_BITS) & value);
}

/**
 * SHA, SHX, SHY and TAS. The value collides with the address's high byte plus one, and on a page
 * crossing the result becomes the high byte. A DMA just before the write spares the value.
 */
export function storeUnstable(cpu: Cpu, base: number, index: number, value: number): void {
  const start = cpu.clock;
  const address = indexedToWrite(cpu, base, index);
  const wasHalted = cpu.clock > start + 1;
  const collided = value & ((base >> 8) + 1);
  const crossed = (address ^ base) > 0xff;
  cpu.write(crossed ? (collided << 8) | (address & 0xff) : address, wasHalted ? value : collided);
}
