/** IN and OUT. */
import { logicFlags } from '../alu';
import { Flag, Pair } from '../registers';
import type { Z80 } from '../z80';
import { type OpcodeTable, registerCodes } from './operands';

export function addPorts(table: OpcodeTable): void {
  // OUT (n),A
  table[0xd3] = (cpu) => {
    const a = cpu.a;
    const port = cpu.fetchByte();
    cpu.wz = (a << 8) | ((port + 1) & 0xff);
    cpu.output((a << 8) | port, a);
  };
  // IN A,(n)
  table[0xdb] = (cpu) => {
    const port = (cpu.a << 8) | cpu.fetchByte();
    cpu.wz = (port + 1) & 0xffff;
    cpu.a = cpu.input(port);
  };
}

export function addExtendedPorts(table: OpcodeTable): void {
  for (const register of registerCodes) {
    // IN r,(C) and OUT (C),r
    table[0x40 | (register << 3)] = (cpu) => {
      cpu.registers[register] = inputWithFlags(cpu);
    };
    table[0x41 | (register << 3)] = (cpu) => cpu.output(portInBc(cpu), cpu.registers[register]);
  }
  // IN (C), which only sets the flags, and OUT (C),0
  table[0x70] = inputWithFlags;
  table[0x71] = (cpu) => cpu.output(portInBc(cpu), 0);
}

function inputWithFlags(cpu: Z80): number {
  const value = cpu.input(portInBc(cpu));
  cpu.setFlags((cpu.flags & Flag.Carry) | logicFlags[value]);
  return value;
}

function portInBc(cpu: Z80): number {
  const port = cpu.pair(Pair.BC);
  cpu.wz = (port + 1) & 0xffff;
  return port;
}
