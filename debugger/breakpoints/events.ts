import type { Interrupt, MachineEvent } from '../../emulator/observer';

/** The events of a console that can stop a game. Probes raise others, under names of their own. */
export const eventTitles: ReadonlyMap<string, string> = new Map<Interrupt | MachineEvent, string>([
  ['nmi', 'NMI'],
  ['irq', 'IRQ'],
  ['brk', 'BRK'],
  ['reset', 'Reset'],
  ['sprite-zero-hit', 'Sprite 0 hit'],
  ['bank-switch', 'Bank switch'],
  ['jam', 'CPU jam'],
]);
