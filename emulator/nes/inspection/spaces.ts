/** Looking at and changing the NES's memories by name. Beyond a space's end there is nothing. */
import {
  FirstPlace,
  memoryOf,
  NOWHERE,
  offsetOf,
  type Place,
  placeOf,
  type Space,
} from '../../../hardware/memory';
import type { SpaceDescription } from '../../machine';
import { APU_START, APU_STATUS } from '../apu/apu';
import { FIRST_CONTROLLER, SECOND_CONTROLLER } from '../controllers';
import { PALETTE_START, paletteOffset } from '../ppu/bits';
import { Port } from '../ppu/ports';
import { CARTRIDGE_START, PPU_START, type Wiring } from '../wiring';

const CPU_SIZE = 0x10000;
const VRAM_SIZE = 0x4000;

export function describeSpaces({ memory, mapper, ppu }: Wiring): SpaceDescription[] {
  const ram = (name: Space, title: string, bytes: Uint8Array): SpaceDescription => {
    return { name, title, size: bytes.length, physical: true, writable: true };
  };
  const spaces: SpaceDescription[] = [
    { name: 'cpu', title: 'CPU address space', size: CPU_SIZE, physical: false, writable: true },
    ram('ram', 'RAM', memory.ram),
    { ...ram('rom', 'Program ROM', memory.rom), writable: false, bankSize: mapper.romBankSize },
    {
      ...ram('chr', memory.hasChrRam ? 'CHR RAM' : 'CHR ROM', memory.chr),
      writable: memory.hasChrRam,
      bankSize: mapper.chrBankSize,
    },
    ram('save', 'Cartridge RAM', memory.save),
    { name: 'vram', title: 'PPU address space', size: VRAM_SIZE, physical: false, writable: true },
    ram('nametable', 'Name tables', memory.nametable),
    ram('palette', 'Palette', ppu.screen.palette),
    ram('oam', 'Sprites (OAM)', ppu.renderer.oam.bytes),
    { name: 'io', title: 'Registers', size: CARTRIDGE_START, physical: true, writable: false },
  ];
  return spaces.filter(({ size }) => size > 0);
}

export function cpuPlace({ memory }: Wiring, address: number): Place {
  if (address < PPU_START || address >= CARTRIDGE_START) {
    return memory.placeAt(address);
  }
  return FirstPlace.Io + (address < APU_START ? PPU_START | (address & 7) : address);
}

export function videoPlace({ memory }: Wiring, address: number): Place {
  return address >= PALETTE_START
    ? FirstPlace.Palette + paletteOffset(address)
    : memory.videoPlace(memory.videoIndex(address));
}

export function resolve(wiring: Wiring, space: Space, address: number): Place {
  if (!(address >= 0 && address < sizeOf(wiring, space))) {
    return NOWHERE;
  }
  switch (space) {
    case 'cpu':
      return cpuPlace(wiring, address);
    case 'vram':
      return videoPlace(wiring, address);
    case 'io':
      return address >= PPU_START ? cpuPlace(wiring, address) : NOWHERE;
    case 'palette':
      return FirstPlace.Palette + paletteOffset(address);
    default:
      return placeOf(space, address);
  }
}

export function peek(wiring: Wiring, space: Space, address: number): number {
  if (space === 'cpu') {
    return wiring.peek(address & (CPU_SIZE - 1));
  }
  const place = resolve(wiring, space, address);
  if (place === NOWHERE) {
    return 0;
  }
  if (space === 'io') {
    return peekRegister(wiring, offsetOf(place));
  }
  if (space === 'oam') {
    wiring.catchUpPpu();
  }
  return bytesOf(wiring, memoryOf(place))[offsetOf(place)];
}

export function poke(wiring: Wiring, space: Space, address: number, value: number): void {
  const place = resolve(wiring, space, address);
  if (place === NOWHERE) {
    return;
  }
  const memory = memoryOf(place);
  const offset = offsetOf(place);
  if (memory === 'io') {
    wiring.writeNow(offset, value);
  } else if (memory === 'palette') {
    wiring.ppu.screen.writePalette(offset, value);
  } else if (memory === 'oam') {
    wiring.ppu.renderer.oam.store(offset, value);
    wiring.ppu.renderer.oam.isDisturbed = true;
    wiring.oamDecay.noteWrite(offset);
  } else {
    bytesOf(wiring, memory)[offset] = value;
  }
}

/** A register that cannot be read shows what it holds, which tells more than open bus. */
function peekRegister(wiring: Wiring, address: number): number {
  const { ppu } = wiring;
  wiring.catchUp();
  switch (address) {
    case PPU_START + Port.Control:
      return ppu.renderer.control;
    case PPU_START + Port.Mask:
      return ppu.writtenMask;
    case PPU_START + Port.OamAddress:
      return ppu.renderer.oam.address;
    case APU_STATUS:
    case FIRST_CONTROLLER:
    case SECOND_CONTROLLER:
      return wiring.peek(address);
    default:
      return address < APU_START ? wiring.peek(address) : wiring.written[address - APU_START];
  }
}

function sizeOf(wiring: Wiring, space: Space): number {
  switch (space) {
    case 'cpu':
      return CPU_SIZE;
    case 'vram':
      return VRAM_SIZE;
    case 'io':
      return CARTRIDGE_START;
    default:
      return bytesOf(wiring, space).length;
  }
}

function bytesOf({ memory, ppu }: Wiring, space: Space): Uint8Array {
  switch (space) {
    case 'ram':
    case 'rom':
    case 'save':
    case 'chr':
    case 'nametable':
      return memory[space];
    case 'palette':
      return ppu.screen.palette;
    case 'oam':
      return ppu.renderer.oam.bytes;
    default:
      throw new RangeError(`The NES has no memory called "${space}".`);
  }
}
