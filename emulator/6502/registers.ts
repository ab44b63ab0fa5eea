/** The 6502's registers and flags by name, for the debugger. */
import type { RegisterDescription } from '../machine';
import type { Cpu } from './cpu';
import { Status } from './status';

export const registers: readonly RegisterDescription[] = [
  { name: 'a', bits: 8, preserved: true },
  { name: 'x', bits: 8, preserved: true },
  { name: 'y', bits: 8, preserved: true },
  { name: 'p', bits: 8, preserved: false },
  { name: 'sp', bits: 8, preserved: false },
  { name: 'pc', bits: 16, preserved: false },
];

const flagBits: ReadonlyMap<string, number> = new Map([
  ['negative', Status.Negative],
  ['overflow', Status.Overflow],
  ['decimal', Status.Decimal],
  ['interrupt', Status.InterruptDisable],
  ['zero', Status.Zero],
  ['carry', Status.Carry],
]);

export const flags: readonly string[] = [...flagBits.keys()];

export function getRegister(cpu: Cpu, name: string): number {
  switch (name) {
    case 'a':
      return cpu.a;
    case 'x':
      return cpu.x;
    case 'y':
      return cpu.y;
    case 'p':
      return cpu.status;
    case 'sp':
      return cpu.s;
    case 'pc':
      return cpu.pc;
    default:
      return cpu.status & flagBit(name) ? 1 : 0;
  }
}

export function setRegister(cpu: Cpu, name: string, value: number): void {
  switch (name) {
    case 'a':
    case 'x':
    case 'y':
      cpu[name] = value & 0xff;
      break;
    case 'p':
      cpu.status = value & 0xff;
      break;
    case 'sp':
      cpu.s = value & 0xff;
      break;
    case 'pc':
      cpu.pc = value & 0xffff;
      cpu.jammed = false;
      break;
    default:
      cpu.status = value ? cpu.status | flagBit(name) : cpu.status & ~flagBit(name);
  }
}

function flagBit(name: string): number {
  const bit = flagBits.get(name);
  if (bit === undefined) {
    throw new RangeError(`The 6502 has no register or flag called "${name}".`);
  }
  return bit;
}
