import { smsColors } from '../../../hardware/sms/palette';
import { idleConsole, pokeAll, setVdp } from './console';

export const NAME_TABLE = 0x3800;
export const SPRITE_TABLE = 0x3f00;

/**
 * A console with the display on and no sprite. Palette entry n holds colour n. Tile 1 is all colour
 * 1, and tile 2 has colour 2 in its top left pixel only.
 */
export function scene(registers = {}, options = {}) {
  const machine = idleConsole(options);
  setVdp(machine, { 0: 0x06, 1: 0x40, 6: 0xfb, 7: 0x0f, ...registers });
  pokeAll(machine, 'palette', 0, [...Array(32).keys()]);
  pokeAll(machine, 'vram', 32, Array(8).fill([0xff, 0, 0, 0]).flat());
  machine.poke('vram', 2 * 32 + 1, 0x80);
  setSprites(machine, []);
  return machine;
}

export function setCell(machine, column, row, entry, table = NAME_TABLE) {
  pokeAll(machine, 'vram', table + row * 64 + column * 2, [entry & 0xff, entry >> 8]);
}

/** Each is the X and Y of its top left pixel on screen, and its tile. */
export function setSprites(machine, sprites) {
  sprites.forEach(([x, y, tile], index) => {
    machine.poke('oam', index, y - 1);
    pokeAll(machine, 'oam', 128 + 2 * index, [x, tile]);
  });
  machine.poke('oam', sprites.length, 0xd0);
}

/** The $RRGGBB of a pixel of a picture. */
export function rgbAt({ pixels, colors, width }, x, y) {
  const word = colors[pixels[y * width + x]];
  return ((word & 0xff) << 16) | (word & 0xff00) | ((word >> 16) & 0xff);
}

/** The colours of some pixels of a line, as bytes of palette memory. */
export function colorsAt(machine, x, y, count = 1) {
  const picture = machine.picture();
  return Array.from({ length: count }, (_, index) =>
    smsColors.indexOf(rgbAt(picture, x + index, y)),
  );
}
