/** The twin test programs, and what differs between them. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

function filesOf(console) {
  const folder = join('test', 'debugger', 'games', console);
  const names = ['main.asm', 'macros.asm', 'vblank.json'];
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

export const nes = {
  console: 'nes',
  dialect: 'asm6',
  files: filesOf('nes'),
  rom: 'build/game.nes',
  ram: 0,
  frameInterrupt: 'nmi',
  /** Where the second byte of the sprite buffer ends up. */
  spriteByte: 'oam:$01',
  bankRegister: 'banks',
  firstBank: 0,
};

export const sms = {
  console: 'sms',
  dialect: 'z80asm',
  files: filesOf('sms'),
  rom: 'build/game.sms',
  ram: 0xc000,
  frameInterrupt: 'irq',
  spriteByte: 'vram:$3F01',
  bankRegister: '$FFFF',
  firstBank: 2,
};

export const games = [nes, sms];
