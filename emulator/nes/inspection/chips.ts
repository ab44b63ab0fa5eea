/** The PPU, the APU and the mapper, decoded for people. */
import { memoryOf, NOWHERE, offsetOf } from '../../../hardware/memory';
import { counted, hex } from '../../../hardware/numbers';
import { type BitField, OFF_ON, registerField } from '../../chip-fields';
import type { ChipField, ChipState } from '../../machine';
import { APU_START, APU_STATUS, FRAME_COUNTER } from '../apu/apu';
import type { Pulse } from '../apu/pulse';
import { KIB, NAMETABLE_START, ROM_START, SAVE_START } from '../memory-map';
import { Control, Mask, PpuStatus } from '../ppu/bits';
import { Port } from '../ppu/ports';
import { PPU_START, type Wiring } from '../wiring';
import { peek, poke } from './spaces';

const PATTERN_TABLES = ['$0000', '$1000'];
const DUTIES = ['12.5%', '25%', '50%', '75%'];

const CONTROL_FIELDS: readonly BitField[] = [
  ['NMI', Control.Nmi, OFF_ON],
  ['Sprite size', Control.TallSprites, ['8x8', '8x16']],
  ['Background tiles', Control.BackgroundTable, PATTERN_TABLES],
  ['Sprite tiles', Control.SpriteTable, PATTERN_TABLES],
  ['Address step', Control.StepDown, ['1, across', '32, down']],
  ['Name table', Control.Nametable, ['$2000', '$2400', '$2800', '$2C00']],
];

const MASK_FIELDS: readonly BitField[] = [
  ['Emphasis', Mask.Emphasis],
  ['Sprites', Mask.Sprites, OFF_ON],
  ['Background', Mask.Background, OFF_ON],
  ['Sprites at the left edge', Mask.SpritesLeft, OFF_ON],
  ['Background at the left edge', Mask.BackgroundLeft, OFF_ON],
  ['Greyscale', Mask.Greyscale, OFF_ON],
];

const STATUS_FIELDS: readonly BitField[] = [
  ['Vertical blank', PpuStatus.VerticalBlank],
  ['Sprite 0 hit', PpuStatus.SpriteZeroHit],
  ['Sprite overflow', PpuStatus.Overflow],
];

const ADDRESS_FIELDS: readonly BitField[] = [
  ['Coarse X', 0x001f],
  ['Coarse Y', 0x03e0],
  ['Name table', 0x0c00],
  ['Fine Y', 0x7000],
];

const FRAME_COUNTER_FIELDS: readonly BitField[] = [
  ['Sequence', 0x80, ['4 steps', '5 steps']],
  ['IRQ inhibited', 0x40],
];

export function describeChips(wiring: Wiring, board: string): ChipState[] {
  wiring.catchUp();
  const chips: ChipState[] = [
    { role: 'video', title: 'PPU', fields: ppuFields(wiring) },
    { role: 'sound', title: 'APU', fields: apuFields(wiring) },
    { role: 'mapper', title: board, fields: [...bankFields(wiring), ...wiring.mapper.fields()] },
  ];
  return chips.map((chip) => ({
    ...chip,
    fields: chip.fields.map((each) => guarded(wiring, each)),
  }));
}

/** A field may be set long after it was made, when the chips are lagging again. */
function guarded(wiring: Wiring, field: ChipField): ChipField {
  const { set, children } = field;
  const setInStep = (value: number): void => {
    wiring.catchUp();
    set?.(value);
    wiring.forgetDeadlines();
  };
  return {
    ...field,
    ...(set && { set: setInStep }),
    ...(children && { children: children.map((child) => guarded(wiring, child)) }),
  };
}

function ppuFields(wiring: Wiring): ChipField[] {
  const { ppu, ports } = wiring;
  const { background } = ppu.renderer;
  const register = (name: string, port: Port, bits?: readonly BitField[]): ChipField => {
    const set = (value: number): void => poke(wiring, 'io', PPU_START + port, value & 0xff);
    const get = (): number => peek(wiring, 'io', PPU_START + port);
    return registerField(name, get, port === Port.Status ? undefined : set, bits);
  };
  const address = (name: string, key: 'address' | 'nextAddress'): ChipField => {
    const set = (value: number): number => (background[key] = value & 0x7fff);
    return registerField(name, () => background[key], set, ADDRESS_FIELDS);
  };
  return [
    register('PPUCTRL', Port.Control, CONTROL_FIELDS),
    register('PPUMASK', Port.Mask, MASK_FIELDS),
    register('PPUSTATUS', Port.Status, STATUS_FIELDS),
    register('OAMADDR', Port.OamAddress),
    address('Address (v)', 'address'),
    address('Next address (t)', 'nextAddress'),
    { name: 'Fine X', value: background.fineX, set: (value) => (background.fineX = value & 7) },
    {
      name: 'Write toggle (w)',
      value: Number(ports.expectsSecondWrite),
      meaning: ports.expectsSecondWrite ? 'second write next' : 'first write next',
      set: (value) => (ports.expectsSecondWrite = value !== 0),
    },
    { name: 'Read buffer', value: ppu.readBuffer, set: (value) => (ppu.readBuffer = value & 0xff) },
    { name: 'Warming up', value: Number(ppu.isWarmingUp) },
  ];
}

function apuFields(wiring: Wiring): ChipField[] {
  const { apu, timing, written } = wiring;
  const { triangle, noise, dmc } = apu;
  const hertz = (cycles: number): string => `${(timing.cyclesPerSecond / cycles).toFixed(1)} Hz`;
  const register = (name: string, address: number, bits?: readonly BitField[]): ChipField => {
    const set = (value: number): void => poke(wiring, 'io', address, value & 0xff);
    return registerField(name, () => written[address - APU_START], set, bits);
  };
  const channel = (
    name: string,
    index: number,
    level: number,
    sound: string,
    fields: ChipField[],
  ): ChipField => {
    const addresses = [0, 1, 2, 3].map((offset) => APU_START + 4 * index + offset);
    const registers = addresses.map((address) => register(hex(address), address));
    const meaning = level > 0 ? sound : 'silent';
    return { name, value: level, meaning, children: [...fields, ...registers] };
  };
  const period = (unit: { period: number }, cycles: number): ChipField => ({
    name: 'Period',
    value: unit.period,
    meaning: hertz(cycles),
    set: (value) => {
      unit.period = value & 0x7ff;
      apu.updateOutput(wiring.cpu.clock);
    },
  });
  const pulse = (name: string, index: number, unit: Pulse): ChipField =>
    channel(name, index, unit.volume, hertz(8 * unit.cyclesPerStep), [
      period(unit, 8 * unit.cyclesPerStep),
      { name: 'Volume', value: unit.envelope.volume },
      { name: 'Duty', value: unit.duty, meaning: DUTIES[unit.duty] },
      { name: 'Length', value: unit.length.value },
    ]);
  const triangleCycles = 32 * (triangle.period + 1);
  return [
    pulse('Pulse 1', 0, apu.firstPulse),
    pulse('Pulse 2', 1, apu.secondPulse),
    channel('Triangle', 2, triangle.isRunning ? 15 : 0, hertz(triangleCycles), [
      period(triangle, triangleCycles),
      { name: 'Linear counter', value: triangle.linearCounter },
      { name: 'Length', value: triangle.length.value },
    ]),
    channel('Noise', 3, noise.volume, noise.isTonal ? 'tone' : 'hiss', [
      { name: 'Period', value: noise.cyclesPerStep, meaning: hertz(noise.cyclesPerStep) },
      { name: 'Volume', value: noise.envelope.volume },
      { name: 'Length', value: noise.length.value },
    ]),
    channel('DMC', 4, dmc.bytesLeft, `${counted(dmc.bytesLeft, 'byte')} left`, [
      { name: 'Period', value: dmc.cyclesPerStep, meaning: hertz(dmc.cyclesPerStep) },
      { name: 'Level', value: dmc.output },
      { name: 'Address', value: dmc.address },
      { name: 'IRQ pending', value: Number(dmc.irq) },
    ]),
    { ...register('Status', APU_STATUS), value: apu.status },
    register('Frame counter', FRAME_COUNTER, FRAME_COUNTER_FIELDS),
    { name: 'Frame IRQ pending', value: Number(apu.frameCounter.irq) },
  ];
}

function bankFields({ memory, mapper }: Wiring): ChipField[] {
  const range = (start: number, size: number): string =>
    `${hex(start, 4)}-${hex(start + size - 1, 4)}`;
  const cpuWindow = (start: number, size: number): ChipField => {
    const place = memory.placeAt(start);
    const name = `CPU ${range(start, size)}`;
    if (place === NOWHERE) {
      return { name, value: 0, meaning: 'nothing' };
    }
    const title = memoryOf(place) === 'rom' ? 'ROM' : 'cartridge RAM';
    const meaning = `${title} from ${hex(offsetOf(place), 4)}`;
    return { name, value: Math.floor(offsetOf(place) / size), meaning };
  };

  const fields = [cpuWindow(SAVE_START, ROM_START - SAVE_START)];
  const romSize = mapper.romBankSize ?? 16 * KIB;
  for (let start = ROM_START; start < 0x10000; start += romSize) {
    fields.push(cpuWindow(start, romSize));
  }
  const chrSize = mapper.chrBankSize ?? 8 * KIB;
  for (let start = 0; start < NAMETABLE_START; start += chrSize) {
    const offset = memory.videoIndex(start);
    const meaning = `CHR from ${hex(offset, 4)}`;
    fields.push({
      name: `PPU ${range(start, chrSize)}`,
      value: Math.floor(offset / chrSize),
      meaning,
    });
  }
  const { title, tables } = memory.mirroring;
  const value = tables.reduce((digits, table) => (digits << 4) | table);
  return [...fields, { name: 'Name tables', value, meaning: title }];
}
