/** Jumps, calls, returns, HALT and the control of interrupts. */
import { Kind } from '../instruction';
import { Aftermath, Flag, type Pair } from '../registers';
import type { Z80 } from '../z80';
import { type OpcodeTable, other } from './definitions';

/** NZ, Z, NC, C, PO, PE, P and M. */
const conditions = [Flag.Zero, Flag.Carry, Flag.Parity, Flag.Sign].flatMap((mask) => [
  { mask, setting: 0 },
  { mask, setting: mask },
]);

// With no condition, these are always taken. The interpreter adds the time that takes.
const jumpRelative = { kind: Kind.JumpRelative, length: 2, cycles: 7 };
const jump = { kind: Kind.Jump, length: 3, cycles: 10 };
const call = { kind: Kind.Call, length: 3, cycles: 10 };

export function addControl(table: OpcodeTable, pointer: Pair): void {
  conditions.forEach((condition, index) => {
    const row = index << 3;
    if (index < 4) {
      table[0x20 | row] = { ...jumpRelative, ...condition };
    }
    table[0xc0 | row] = { kind: Kind.Return, cycles: 5, ...condition };
    table[0xc2 | row] = { ...jump, ...condition };
    table[0xc4 | row] = { ...call, ...condition };
    // RST
    table[0xc7 | row] = other(11, (cpu) => cpu.call(row));
  });
  table[0x18] = jumpRelative;
  table[0xc3] = jump;
  table[0xc9] = { kind: Kind.Return };
  table[0xcd] = call;
  // DJNZ and JP (HL)
  table[0x10] = { kind: Kind.CountAndJump, length: 2, cycles: 8 };
  table[0xe9] = other(4, (cpu) => (cpu.pc = cpu.pair(pointer)));
  table[0x76] = other(4, halt);
  table[0xf3] = other(4, disableInterrupts);
  table[0xfb] = { ...other(4, enableInterrupts), aftermath: Aftermath.EnabledInterrupts };
}

export function addExtendedControl(table: OpcodeTable): void {
  [0, 0, 1, 2, 0, 0, 1, 2].forEach((mode, index) => {
    table[0x45 | (index << 3)] = other(10, returnFromInterrupt);
    // IM
    table[0x46 | (index << 3)] = other(4, (cpu) => {
      cpu.interruptMode = mode;
      cpu.hadEffect = true;
    });
  });
}

function halt(cpu: Z80): void {
  cpu.halted = true;
  cpu.endRun();
}

function disableInterrupts(cpu: Z80): void {
  cpu.iff1 = cpu.iff2 = false;
}

function enableInterrupts(cpu: Z80): void {
  cpu.iff2 = true;
  restoreInterrupts(cpu);
}

/** RETN, RETI and their copies, which the CPU does not tell apart. */
function returnFromInterrupt(cpu: Z80): void {
  restoreInterrupts(cpu);
  cpu.return();
}

function restoreInterrupts(cpu: Z80): void {
  cpu.iff1 = cpu.iff2;
  if (cpu.interruptRequested) {
    cpu.endRun();
  }
}
