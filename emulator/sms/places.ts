import { placeOf } from '../../hardware/memory';

/** The place of the first byte of each of the console's memories. */
export const firstPlaces = {
  ram: placeOf('ram', 0),
  rom: placeOf('rom', 0),
  save: placeOf('save', 0),
  vram: placeOf('vram', 0),
  palette: placeOf('palette', 0),
  io: placeOf('io', 0),
} as const;
