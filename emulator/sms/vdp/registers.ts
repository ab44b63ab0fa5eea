export enum VdpRegister {
  Mode0 = 0,
  Mode1 = 1,
  NameTable = 2,
  SpriteTable = 5,
  SpriteTiles = 6,
  Backdrop = 7,
  ScrollX = 8,
  ScrollY = 9,
  LineCounter = 10,
}

export const VDP_REGISTER_COUNT = 11;

/** As the BIOS leaves them. */
export const startingRegisters: readonly number[] = [
  0x36, 0x80, 0xff, 0xff, 0xff, 0xff, 0xff, 0x00, 0x00, 0x00, 0xff,
];

export enum Screen {
  Columns = 32,
  /** The first column that R0 can keep from scrolling vertically. */
  FirstLockedColumn = 24,
  /** How many lines R0 can keep from scrolling horizontally. */
  LockedLines = 16,
}

/** The entries at which the two palettes start. Sprites and the backdrop always use the second. */
export enum Palette {
  First = 0,
  Second = 16,
}

/** The VDP's registers and their meanings in mode 4. */
export class VdpRegisters {
  constructor(readonly bytes: Uint8Array) {}

  get locksRightColumns(): boolean {
    return (this.bytes[VdpRegister.Mode0] & 0x80) !== 0;
  }

  get locksTopLines(): boolean {
    return (this.bytes[VdpRegister.Mode0] & 0x40) !== 0;
  }

  get masksLeftColumn(): boolean {
    return (this.bytes[VdpRegister.Mode0] & 0x20) !== 0;
  }

  get lineInterruptOn(): boolean {
    return (this.bytes[VdpRegister.Mode0] & 0x10) !== 0;
  }

  /** How far left of their X the sprites are: 0 or 8. */
  get spriteShift(): number {
    return this.bytes[VdpRegister.Mode0] & 0x08;
  }

  get mode4(): boolean {
    return (this.bytes[VdpRegister.Mode0] & 0x04) !== 0;
  }

  get displayOn(): boolean {
    return (this.bytes[VdpRegister.Mode1] & 0x40) !== 0;
  }

  /** The older modes of the TMS9918 are not emulated, and show only the backdrop. */
  get drawing(): boolean {
    return this.displayOn && this.mode4;
  }

  get frameInterruptOn(): boolean {
    return (this.bytes[VdpRegister.Mode1] & 0x20) !== 0;
  }

  /** In tile rows: 8 or 16. */
  get spriteRows(): number {
    return this.bytes[VdpRegister.Mode1] & 0x02 ? 16 : 8;
  }

  /** 1 when sprites are doubled, and otherwise 0, for use as a shift. */
  get spriteZoom(): number {
    return this.bytes[VdpRegister.Mode1] & 0x01;
  }

  /** With M4 and M2 set, M1 alone gives 224 lines and M3 alone 240. */
  get height(): number {
    if ((this.bytes[VdpRegister.Mode0] & 0x06) !== 0x06) {
      return 192;
    }
    const selection = this.bytes[VdpRegister.Mode1] & 0x18;
    if (selection === 0x10) {
      return 224;
    }
    return selection === 0x08 ? 240 : 192;
  }

  get mapRows(): number {
    return this.height === 192 ? 28 : 32;
  }

  get nameTable(): number {
    const value = this.bytes[VdpRegister.NameTable];
    return this.height === 192 ? (value & 0x0e) << 10 : ((value & 0x0c) << 10) + 0x700;
  }

  get spriteTable(): number {
    return (this.bytes[VdpRegister.SpriteTable] & 0x7e) << 7;
  }

  /** The tile that a sprite's tile number 0 means: 0 or 256. */
  get firstSpriteTile(): number {
    return (this.bytes[VdpRegister.SpriteTiles] & 0x04) << 6;
  }

  /** An entry of palette memory. */
  get backdrop(): number {
    return Palette.Second + (this.bytes[VdpRegister.Backdrop] & 0x0f);
  }

  get scrollX(): number {
    return this.bytes[VdpRegister.ScrollX];
  }

  get scrollY(): number {
    return this.bytes[VdpRegister.ScrollY];
  }

  /** The first tile of a sprite whose entry holds `number`. Tall sprites ignore its bit 0. */
  spriteTile(number: number): number {
    return this.firstSpriteTile | (this.spriteRows === 16 ? number & 0xfe : number);
  }
}
