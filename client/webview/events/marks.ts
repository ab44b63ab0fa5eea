/** Each sort of event has the same mark in every game and every run. */
import type { ConsoleName } from '../../../hardware/console';

/** The names that have a mark to themselves, by shape and then by hue. */
export const markedNames: Record<ConsoleName, Record<'square' | 'round', readonly string[]>> = {
  nes: {
    square: ['PPUDATA', 'PPUADDR', 'PPUSCROLL', 'PPUCTRL', 'PPUMASK', 'OAMDMA', 'PPUSTATUS'],
    round: ['NMI', 'IRQ', 'Bank switch', 'Sprite 0 hit', 'JOY_STROBE', 'JOY1', 'JOY2', 'OAMADDR'],
  },
  sms: {
    square: ['VDP_DATA', 'VDP_CONTROL', 'VDP_STATUS', 'V_COUNTER', 'H_COUNTER', 'PSG', 'SDSC_DATA'],
    round: ['NMI', 'IRQ', 'Bank switch', 'MAPPER_CONTROL', 'IO_CONTROL', 'IO_PORT_A', 'IO_PORT_B'],
  },
};

/** The rest are too many to be told apart by colour, and share a grey square. */
const SHARED_MARK = 'hue-7';

export function markClass(console: ConsoleName, name: string): string {
  const { square, round } = markedNames[console];
  if (round.includes(name)) {
    return `hue-${round.indexOf(name)} round`;
  }
  return square.includes(name) ? `hue-${square.indexOf(name)}` : SHARED_MARK;
}

/** Those with a mark of their own come first, and then the rest by name. */
export function inLegendOrder(console: ConsoleName, names: readonly string[]): string[] {
  const { square, round } = markedNames[console];
  const marked = [...square, ...round].filter((name) => names.includes(name));
  return [...marked, ...names.filter((name) => !marked.includes(name)).sort()];
}
