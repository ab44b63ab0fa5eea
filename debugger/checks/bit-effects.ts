/** Which bits of a byte in memory an instruction, with the few that follow it, really depends on. */
import type { Machine } from '../../emulator/machine';
import type { Instruction } from '../../hardware/instruction-set';
import { instructionAt } from '../bytes';
import { ALL_BITS } from './written-memory';

export interface BitEffect {
  /** The bits that are acted on. */
  readonly used: number;
  /** If the byte is written back: by which instruction, and the bits that are then known. */
  readonly writeBack?: { readonly address: number; readonly bits: number };
}

const leftShifts = /^(asl|rol|sla|rl)$/;
const rightShifts = /^(lsr|ror|srl|rr)$/;
const carryTests = /^(bc[cs] |(jr|jp|call|ret) n?c\b)/;
/** Each gives the operand. */
const loads = /^(?:lda |ld a,)([$(].*)/;
const merges = /^(?:ora?|and) ([$(].*)/;
const stores = /^sta (.*)|^ld (\(.*\)),a$/;

/** `bits` are those that are known. `needsAccumulator` says whether code at an address may read it. */
export function bitEffectOf(
  machine: Machine,
  address: number,
  bits: number,
  needsAccumulator: (address: number) => boolean,
): BitEffect {
  const first = instructionAt(machine, address);
  const secondAddress = (address + first.size) & 0xffff;
  const second = instructionAt(machine, secondAddress);
  const changed = (known: number, used = 0): BitEffect => ({
    used,
    writeBack: { address, bits: known },
  });

  // Eight shifts replace a byte, which is how pads are read. What falls out matters only if tested.
  const testsCarry = carryTests.test(second.text());
  if (leftShifts.test(first.mnemonic)) {
    return changed(((bits << 1) | 1) & ALL_BITS, testsCarry ? 0x80 : 0);
  }
  if (rightShifts.test(first.mnemonic)) {
    return changed((bits >> 1) | 0x80, testsCarry ? 0x01 : 0);
  }
  const bit = /^(?:bit|set|res) (\d),/.exec(first.text())?.[1];
  if (bit !== undefined) {
    return first.mnemonic === 'bit'
      ? { used: 1 << Number(bit) }
      : changed(bits | (1 << Number(bit)));
  }

  // Single bits are otherwise set, cleared and tested by way of the accumulator.
  const loaded = loads.exec(first.text())?.[1];
  const operand = loaded ?? merges.exec(first.text())?.[1];
  const [merge, mask, end] = loaded
    ? [second, second.immediate, (secondAddress + second.size) & 0xffff]
    : [first, machine.getRegister('a'), secondAddress];
  if (operand === undefined || mask === undefined || !/^(ora?|and)$/.test(merge.mnemonic)) {
    return { used: ALL_BITS };
  }
  const passed = merge.mnemonic === 'and' ? mask : ALL_BITS & ~mask;
  const store = instructionAt(machine, end);
  if (operandOfStore(store) !== operand || needsAccumulator((end + store.size) & 0xffff)) {
    return { used: passed };
  }
  return { used: 0, writeBack: { address: end, bits: (bits | ~passed) & ALL_BITS } };
}

function operandOfStore(instruction: Instruction): string | undefined {
  return stores.exec(instruction.text())?.slice(1).join('');
}
