/** Every opcode, decoded once. An opcode that nothing defines only takes the time of its fetch. */
import { opcodes as documented } from '../../../hardware/z80/opcodes';
import { type Definition, Instruction, Kind } from '../instruction';
import { Pair } from '../registers';
import { addArithmetic, addExtendedArithmetic } from './arithmetic';
import { bitOpcodes } from './bits';
import { addBlockInstructions } from './blocks';
import { addControl, addExtendedControl } from './control';
import type { OpcodeTable } from './definitions';
import { addExtendedLoads, addLoads } from './loads';
import { addExtendedPorts, addPorts } from './ports';

/** The opcodes that a prefix of $DD changes, which are also those that $FD does. */
const indexedCodes: ReadonlySet<number> = new Set(
  documented
    .filter(({ prefix }) => prefix.length === 1 && prefix[0] === 0xdd)
    .map(({ code }) => code),
);

export const opcodes: readonly Instruction[] = unprefixedOpcodes();

function unprefixedOpcodes(): Instruction[] {
  const table = commonOpcodes(Pair.HL);
  table[0xcb] = { next: prefixed(bitOpcodes(Pair.HL)) };
  table[0xdd] = { next: indexedOpcodes(Pair.IX) };
  table[0xed] = { next: prefixed(extendedOpcodes()) };
  table[0xfd] = { next: indexedOpcodes(Pair.IY) };
  return table.map((definition) => new Instruction(definition));
}

/** The opcodes in which a prefix of $DD or $FD puts IX or IY in the place of HL. */
function commonOpcodes(pointer: Pair): OpcodeTable {
  const table = emptyTable();
  addLoads(table, pointer);
  addArithmetic(table, pointer);
  addControl(table, pointer);
  addPorts(table);
  return table;
}

function indexedOpcodes(pointer: Pair): Instruction[] {
  const table = commonOpcodes(pointer);
  table[0xcb] = { next: prefixed(bitOpcodes(pointer)) };
  // A prefix that changes nothing is a step of its own, as a disassembly lists it. So a breakpoint
  // on the next instruction is met, and an endless chain of prefixes can be stopped.
  const idlePrefix = new Instruction({ kind: Kind.IdlePrefix });
  return prefixed(table).map((instruction, opcode) =>
    opcode === 0xcb || indexedCodes.has(opcode) ? instruction : idlePrefix,
  );
}

/** Those after $ED. */
function extendedOpcodes(): OpcodeTable {
  const table = emptyTable();
  addExtendedLoads(table);
  addExtendedArithmetic(table);
  addExtendedControl(table);
  addExtendedPorts(table);
  addBlockInstructions(table);
  return table;
}

function emptyTable(): OpcodeTable {
  return Array.from({ length: 256 }, (): Definition => ({}));
}

function prefixed(table: OpcodeTable): Instruction[] {
  return table.map((definition) => {
    const { length = 1, cycles = 4 } = definition;
    return new Instruction({ ...definition, length: length + 1, cycles: cycles + 4, fetches: 2 });
  });
}
