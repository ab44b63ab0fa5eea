export enum Bank {
  Size = 0x4000,
  /** How many show at once, from address 0. */
  Slots = 3,
}

/** What a mapper can put in the cartridge's part of the address space. Later calls win. */
export interface Layout {
  showRom(address: number, size: number, bank: number): void;
  showSave(address: number, size: number, offset: number): void;
}

export interface MapperRegister {
  readonly name: string;
  readonly address: number;
  readonly startingValue: number;
  meaning(value: number): string;
}

/** A kind of cartridge board. The values of its registers are kept by the `MemoryMap`. */
export interface Mapper {
  /** For save states, so it never changes. */
  readonly id: string;
  readonly title: string;
  readonly saveSize: number;
  /** The first three choose the banks of the three slots. */
  readonly registers: readonly MapperRegister[];
  /** The index of the register at an address, or -1. */
  registerAt(address: number): number;
  layOut(values: Uint8Array, layout: Layout): void;
  /** Changes `values` so that no cartridge RAM hides the ROM in the third slot. */
  hideSave(values: Uint8Array): void;
}
