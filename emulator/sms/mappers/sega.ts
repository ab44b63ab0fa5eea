import { Bank, type Mapper } from './mapper';

const CONTROL = 3;

/** The start of the ROM is never switched, so that the interrupt handlers are always there. */
const FIXED_SIZE = 0x400;

enum Control {
  SecondSaveBank = 0x04,
  ShowSave = 0x08,
}

/** Sega's mapper, whose registers lie over the last four bytes of RAM. */
export const segaMapper: Mapper = {
  id: 'sega',
  title: 'Sega mapper',
  saveSize: 2 * Bank.Size,
  registers: [
    { name: 'Slot 0', address: 0xfffd, startingValue: 0, meaning: (bank) => `bank ${bank}` },
    { name: 'Slot 1', address: 0xfffe, startingValue: 1, meaning: (bank) => `bank ${bank}` },
    { name: 'Slot 2', address: 0xffff, startingValue: 2, meaning: (bank) => `bank ${bank}` },
    {
      name: 'Control',
      address: 0xfffc,
      startingValue: 0,
      meaning: (value) =>
        value & Control.ShowSave ? `RAM bank ${saveBank(value)} in slot 2` : 'ROM in slot 2',
    },
  ],

  registerAt(address) {
    return address >= 0xfffc ? (address - 0xfffd) & 3 : -1;
  },

  layOut(values, layout) {
    for (let slot = 0; slot < Bank.Slots; slot++) {
      layout.showRom(slot * Bank.Size, Bank.Size, values[slot]);
    }
    layout.showRom(0, FIXED_SIZE, 0);
    if (values[CONTROL] & Control.ShowSave) {
      layout.showSave(0x8000, Bank.Size, saveBank(values[CONTROL]) * Bank.Size);
    }
  },

  hideSave(values) {
    values[CONTROL] &= ~Control.ShowSave;
  },
};

function saveBank(control: number): number {
  return control & Control.SecondSaveBank ? 1 : 0;
}
