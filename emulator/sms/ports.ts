/** The I/O ports at their usual numbers. Only address lines 7, 6 and 0 tell most of them apart. */
export enum Port {
  MemoryControl = 0x3e,
  IoControl = 0x3f,
  VCounter = 0x7e,
  /** Read. */
  HCounter = 0x7f,
  VdpData = 0xbe,
  VdpControl = 0xbf,
  FirstPads = 0xdc,
  SecondPads = 0xdd,
  FirstFm = 0xf0,
  LastFm = 0xf2,
  SdscCommand = 0xfc,
  SdscData = 0xfd,
}

/** Written. It shares its number with the H counter. */
export const PSG_PORT = Port.HCounter;

/** The usual number of the port that a read of `address` reaches. */
export function inputPort(address: number): Port {
  return (address & 0xc0) === 0xc0 ? Port.FirstPads | (address & 1) : (address & 0xc1) | 0x3e;
}

/** Likewise for a write. Those from $C0 up reach only add-ons, which decode every line. */
export function outputPort(address: number): Port {
  if ((address & 0xc0) === 0xc0) {
    return address & 0xff;
  }
  return (address & 0xc0) === 0x40 ? PSG_PORT : (address & 0xc1) | 0x3e;
}
