/** Knows the loops that do by hand what LDIR or DMA does. */
import type { Machine } from '../../emulator/machine';
import type { Instruction } from '../../hardware/instruction-set';
import { memoryOf, NOWHERE, offsetOf } from '../../hardware/memory';
import { instructionAt } from '../bytes';
import { consoleFacts } from '../console-facts';
import { tightLoopAt } from './needed-registers';
import { processors } from './register-use';

/** Each gives the register. The load goes through an index or a pointer, so that it can move on. */
const loads = /^ld([axy]) [^#]*,[xy]\)?$|^ld ([a-l]),\((?:bc|de|hl|i[xy])/;
const stores = /^st([axy]) |^(?:ld|out) \(.*\),([a-l])$/;

/**
 * If the instruction at `start`, which is reading `source`, is the load of a loop that only copies
 * what it reads, this is the address of the store.
 */
export function storeOfCopyLoop(
  machine: Machine,
  start: number,
  source: number,
): number | undefined {
  const { useOf } = processors[machine.description.instructionSet.name];
  const load = instructionAt(machine, start);
  const register = registerOf(loads, load);
  if (register === undefined || isPointerOf(load, source, machine)) {
    return undefined;
  }
  let store: number | undefined;
  let address = start + load.size;
  // A 6502's load sets flags, and a branch on those is a use.
  let hasOwnFlags = load.flags !== '';
  for (const instruction of tightLoopAt(machine, start).slice(1)) {
    const { reads, writes } = useOf(instruction);
    if (registerOf(stores, instruction) === register && isMemory(machine, instruction)) {
      store ??= address;
    } else if (reads.includes(register) || (instruction.flow !== 'next' && !store)) {
      return undefined;
    } else if (hasOwnFlags && /^b(eq|ne|mi|pl)$/.test(instruction.mnemonic)) {
      return undefined;
    }
    hasOwnFlags &&= !instruction.flags.includes('Z');
    if (writes.includes(register)) {
      break;
    }
    address += instruction.size;
  }
  return store;
}

function registerOf(pattern: RegExp, instruction: Instruction): string | undefined {
  return pattern.exec(instruction.text())?.slice(1).join('');
}

/** `lda (pointer),y` reads its pointer too, which is used and not copied. */
function isPointerOf(load: Instruction, source: number, machine: Machine): boolean {
  if (load.address === undefined || !load.text().includes('(')) {
    return false;
  }
  const pointer = load.address + (load.text().endsWith(')') ? machine.getRegister('x') : 0);
  return source === (pointer & 0xff) || source === ((pointer + 1) & 0xff);
}

/** A chip acts on what is stored in its registers, unless they lead to video memory. */
function isMemory(machine: Machine, { address, port }: Instruction): boolean {
  const place = address === undefined ? NOWHERE : machine.resolve('cpu', address);
  const register = place !== NOWHERE && memoryOf(place) === 'io' ? offsetOf(place) : port;
  const { videoDataRegisters } = consoleFacts[machine.description.console];
  return register === undefined || videoDataRegisters.includes(register);
}
