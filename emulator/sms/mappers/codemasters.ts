import { Bank, type Mapper } from './mapper';

const SAVE_SIZE = 0x2000;

/** In the register of slot 1. */
const SHOW_SAVE = 0x80;

/** Codemasters' mapper, with a register at the first address of each slot. */
export const codemastersMapper: Mapper = {
  id: 'codemasters',
  title: 'Codemasters mapper',
  saveSize: SAVE_SIZE,
  registers: [
    { name: 'Slot 0', address: 0x0000, startingValue: 0, meaning: (bank) => `bank ${bank}` },
    {
      name: 'Slot 1',
      address: 0x4000,
      startingValue: 1,
      meaning: (value) => `bank ${value & ~SHOW_SAVE}${value & SHOW_SAVE ? ', RAM at $A000' : ''}`,
    },
    { name: 'Slot 2', address: 0x8000, startingValue: 0, meaning: (bank) => `bank ${bank}` },
  ],

  registerAt(address) {
    return address % Bank.Size === 0 && address <= 0x8000 ? address / Bank.Size : -1;
  },

  layOut(values, layout) {
    layout.showRom(0x0000, Bank.Size, values[0]);
    layout.showRom(0x4000, Bank.Size, values[1] & ~SHOW_SAVE);
    layout.showRom(0x8000, Bank.Size, values[2]);
    if (values[1] & SHOW_SAVE) {
      layout.showSave(0xa000, SAVE_SIZE, 0);
    }
  },

  hideSave(values) {
    values[1] &= ~SHOW_SAVE;
  },
};

/** Codemasters' own header holds a checksum at $7FE6, and its negative at $7FE8. */
export function hasCodemastersHeader(rom: Uint8Array): boolean {
  const wordAt = (offset: number): number => rom[offset] | (rom[offset + 1] << 8);
  return rom.length >= 0x8000 && wordAt(0x7fe6) + wordAt(0x7fe8) === 0x10000;
}
