/** Runs of bytes in a machine's memories, and how they are written down. */
import type { Machine, SpaceDescription } from '../emulator/machine';
import type { Instruction } from '../hardware/instruction-set';
import { memoryOf, NOWHERE, offsetOf, type Place, type Space } from '../hardware/memory';
import { hex } from '../hardware/numbers';
import { UserError } from './user-error';

export interface Bytes {
  readonly space: Space;
  readonly address: number;
  readonly size: number;
}

export function spaceNamed(machine: Machine, name: string): SpaceDescription {
  const { spaces } = machine.description;
  const space = spaces.find((candidate) => candidate.name === name);
  if (!space) {
    const names = spaces.map((candidate) => candidate.name).join(', ');
    throw new UserError(`this game has no memory called '${name}'; it has ${names}`);
  }
  return space;
}

export function spaceSize(machine: Machine, name: Space): number {
  return spaceNamed(machine, name).size;
}

export function isRom(machine: Machine, place: Place): boolean {
  const memory = place === NOWHERE ? undefined : memoryOf(place);
  return memory === 'rom' || (memory === 'chr' && !spaceNamed(machine, memory).writable);
}

/** Low byte first, as both processors have it. */
export function readNumber(machine: Machine, { space, address, size }: Bytes): number {
  let value = 0;
  for (let index = size - 1; index >= 0; index--) {
    value = value * 256 + machine.peek(space, address + index);
  }
  return value;
}

/** Negative numbers are taken in two's complement. */
export function fitToBits(value: number, bits: number): number {
  const range = 2 ** bits;
  if (value >= range || value < (bits === 1 ? 0 : -range / 2)) {
    throw new UserError(`${value} does not fit in ${bits === 1 ? 'one bit' : `${bits} bits`}`);
  }
  return value < 0 ? value + range : value;
}

export function bytesOfNumber(value: number, size: number): Uint8Array {
  const fitted = fitToBits(value, size * 8);
  return Uint8Array.from({ length: size }, (_, index) => Math.floor(fitted / 256 ** index));
}

/** `ram:$0300`, which breakpoints and the debug console read back. */
export function placeText(place: Place): string {
  return `${memoryOf(place)}:${hex(offsetOf(place), 4)}`;
}

export function instructionAt(machine: Machine, address: number): Instruction {
  return machine.description.instructionSet.decode((at) => machine.peek('cpu', at), address);
}

/** `$2A (42)`. A digit that reads the same in both bases is given once. */
export function formatNumber(value: number, size?: number): string {
  const digits = hex(value, size === undefined ? undefined : size * 2);
  return value >= 0 && value < 10 ? digits : `${digits} (${value})`;
}
