/** Jumps, calls, returns, HALT and the control of interrupts. */
import { Aftermath, Flag, type Pair, Register } from '../registers';
import type { Z80 } from '../z80';
import type { OpcodeTable } from './operands';

/** Conditions come in twos, first with one of these clear and then with it set. */
const conditionFlags = [Flag.Zero, Flag.Carry, Flag.Parity, Flag.Sign];

export function addControl(table: OpcodeTable, pointer: Pair): void {
  conditionFlags.forEach((flag, index) => {
    addConditional(table, index << 4, flag, 0);
    addConditional(table, (index << 4) | 8, flag, flag);
  });
  // DJNZ and JR
  table[0x10] = (cpu) => {
    const count = (cpu.registers[Register.B] - 1) & 0xff;
    cpu.registers[Register.B] = count;
    cpu.clock += 1;
    jumpRelative(cpu, count !== 0);
  };
  table[0x18] = (cpu) => jumpRelative(cpu, true);
  // JP nn and JP (HL)
  table[0xc3] = (cpu) => cpu.jump(cpu.fetchWord());
  table[0xe9] = (cpu) => {
    cpu.pc = cpu.pair(pointer);
  };
  // CALL, RET and RST
  table[0xcd] = (cpu) => call(cpu, cpu.fetchWord());
  table[0xc9] = returnToCaller;
  for (let address = 0; address <= 0x38; address += 8) {
    table[0xc7 | address] = (cpu) => call(cpu, address);
  }
  // HALT
  table[0x76] = (cpu) => {
    cpu.halted = true;
    cpu.endRun();
  };
  // DI and EI
  table[0xf3] = (cpu) => {
    cpu.iff1 = cpu.iff2 = false;
  };
  table[0xfb] = (cpu) => {
    cpu.iff2 = true;
    cpu.aftermath = Aftermath.EnabledInterrupts;
    restoreInterrupts(cpu);
  };
}

export function addExtendedControl(table: OpcodeTable): void {
  [0, 0, 1, 2, 0, 0, 1, 2].forEach((mode, row) => {
    // RETN, RETI and their copies, which the CPU does not tell apart
    table[0x45 | (row << 3)] = (cpu) => {
      restoreInterrupts(cpu);
      returnToCaller(cpu);
    };
    // IM
    table[0x46 | (row << 3)] = (cpu) => {
      cpu.interruptMode = mode;
      cpu.hadEffect = true;
    };
  });
}

/** The instructions for the condition that `flag` has the value `wanted`. */
function addConditional(table: OpcodeTable, row: number, flag: number, wanted: number): void {
  if (row < 0x20) {
    // JR cc
    table[0x20 | row] = (cpu) => jumpRelative(cpu, (cpu.flags & flag) === wanted);
  }
  // RET cc
  table[0xc0 | row] = (cpu) => {
    cpu.clock += 1;
    if ((cpu.flags & flag) === wanted) {
      returnToCaller(cpu);
    }
  };
  // JP cc
  table[0xc2 | row] = (cpu) => {
    cpu.wz = cpu.fetchWord();
    if ((cpu.flags & flag) === wanted) {
      cpu.pc = cpu.wz;
    }
  };
  // CALL cc
  table[0xc4 | row] = (cpu) => {
    cpu.wz = cpu.fetchWord();
    if ((cpu.flags & flag) === wanted) {
      call(cpu, cpu.wz);
    }
  };
}

function jumpRelative(cpu: Z80, taken: boolean): void {
  const displacement = cpu.fetchDisplacement();
  if (taken) {
    cpu.clock += 5;
    cpu.jump((cpu.pc + displacement) & 0xffff);
  }
}

function call(cpu: Z80, address: number): void {
  cpu.clock += 1;
  cpu.push(cpu.pc);
  cpu.jump(address);
}

function returnToCaller(cpu: Z80): void {
  cpu.jump(cpu.pop());
  if (cpu.pc === cpu.watchedReturn) {
    cpu.bus.returned();
  }
}

function restoreInterrupts(cpu: Z80): void {
  cpu.iff1 = cpu.iff2;
  if (cpu.interruptRequested) {
    cpu.endRun();
  }
}
