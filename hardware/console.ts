export type ConsoleName = 'nes' | 'sms';

export type Region = 'ntsc' | 'pal';

export const consoleTitles: Readonly<Record<ConsoleName, string>> = {
  nes: 'NES',
  sms: 'Master System',
};

/** A set of held buttons is a bit mask, in which bit n stands for the nth of these. */
export const consoleButtons = {
  nes: ['a', 'b', 'select', 'start', 'up', 'down', 'left', 'right'],
  sms: ['up', 'down', 'left', 'right', '1', '2', 'pause', 'reset'],
} as const;

export type Button = (typeof consoleButtons)[ConsoleName][number];

/** The mask for some of a console's own buttons. */
export function buttonMask(console: ConsoleName, buttons: readonly string[]): number {
  const names: readonly string[] = consoleButtons[console];
  return buttons.reduce((mask, button) => mask | (1 << names.indexOf(button)), 0);
}

export type Player = 1 | 2;

/** Samples a second of all the sound that VBlank makes. */
export const SAMPLE_RATE = 48_000;
