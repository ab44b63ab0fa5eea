/**
 * Every opcode, as a table of small functions. One large switch would have to be compiled anew each
 * time that a program first reached another of its cases.
 */
import { Aftermath, Pair } from '../registers';
import { addArithmetic, addExtendedArithmetic } from './arithmetic';
import { bitOpcodes, indexedBitOperation } from './bits';
import { addBlockInstructions } from './blocks';
import { addControl, addExtendedControl } from './control';
import { addExtendedLoads, addLoads } from './loads';
import type { OpcodeTable, Operation } from './operands';
import { addExtendedPorts, addPorts } from './ports';

export const opcodes: readonly Operation[] = unprefixedOpcodes();

function unprefixedOpcodes(): OpcodeTable {
  const table = commonOpcodes(Pair.HL);
  table[0xcb] = prefixFor(bitOpcodes());
  table[0xdd] = indexPrefix(Pair.IX);
  table[0xed] = prefixFor(extendedOpcodes());
  table[0xfd] = indexPrefix(Pair.IY);
  return table;
}

/** The opcodes in which a prefix of $DD or $FD puts IX or IY in the place of HL. */
function commonOpcodes(pointer: Pair): OpcodeTable {
  const table = idleOpcodes();
  addLoads(table, pointer);
  addArithmetic(table, pointer);
  addControl(table, pointer);
  addPorts(table);
  return table;
}

/** Those after $ED. */
function extendedOpcodes(): OpcodeTable {
  const table = idleOpcodes();
  addExtendedLoads(table);
  addExtendedArithmetic(table);
  addExtendedControl(table);
  addExtendedPorts(table);
  addBlockInstructions(table);
  return table;
}

/** NOP, like every opcode with no meaning, takes only the time of its fetch. */
function idleOpcodes(): OpcodeTable {
  return Array.from({ length: 256 }, () => () => {});
}

function prefixFor(table: OpcodeTable): Operation {
  return (cpu) => table[cpu.fetchOpcode()](cpu);
}

function indexPrefix(pointer: Pair): Operation {
  const table = commonOpcodes(pointer);
  table[0xcb] = indexedBitOperation(pointer);
  return (cpu) => {
    const next = cpu.bus.fetch(cpu.pc);
    if (next === 0xdd || next === 0xed || next === 0xfd) {
      // An overridden prefix is a step of its own, so that even an endless chain can be stopped.
      cpu.aftermath = Aftermath.Prefix;
    } else {
      table[cpu.fetchOpcode()](cpu);
    }
  };
}
