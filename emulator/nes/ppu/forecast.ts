/**
 * How long the PPU can be left alone, if the CPU does not touch it. Each function gives a number of
 * dots, at least 1, and the thing it is named for cannot happen before the last of them has run.
 * Too few only costs a look.
 */
import { DOTS_PER_LINE, NEVER, PICTURE_HEIGHT, VERTICAL_BLANK_LINE } from '../timing';
import { Control, Mask, spriteHeight } from './bits';
import type { Ppu } from './ppu';
import { PREFETCH_DOT, SPRITE_FETCH_DOT } from './renderer';

/** A pattern's address goes out on the fifth dot of each eight. */
const PATTERN_PHASE = 5;
/** Tall sprites can come from both tables by turns, and then the background from the other. */
const MOST_RISES_PER_LINE = 5;

function dotsThrough(ppu: Ppu, line: number, dot: number): number {
  const ahead = line * DOTS_PER_LINE + dot - ppu.position;
  // Going round the end of the frame, count on its last dot being skipped.
  return ahead >= 0 ? ahead + 1 : Math.max(1, ahead + ppu.timing.lines * DOTS_PER_LINE);
}

export function dotsUntilFrameEnd(ppu: Ppu): number {
  return dotsThrough(ppu, VERTICAL_BLANK_LINE, 1);
}

/** The vertical blank begins or ends. */
export function dotsUntilBlankChanges(ppu: Ppu): number {
  return Math.min(dotsUntilFrameEnd(ppu), dotsThrough(ppu, ppu.timing.preRenderLine, 1));
}

/** This and `dotsUntilOverflow` look no further than `dotsUntilBlankChanges`. */
export function dotsUntilSpriteZeroHit(ppu: Ppu): number {
  const { line, dot, renderer } = ppu;
  const { oam, sprites } = renderer;
  const bothLayers = ((renderer.mask | ppu.writtenMask) & Mask.Rendering) === Mask.Rendering;
  if (!bothLayers || !ppu.isOnRenderLine || renderer.hitPosition !== NEVER) {
    return NEVER;
  }
  if (ppu.hasDelayedAccess || renderer.spritesStartEarly) {
    return 1;
  }
  const waiting = sprites.pixelsUntilSpriteZero;
  const untilNextLine = Math.max(1, DOTS_PER_LINE - dot);
  if (waiting !== undefined) {
    const isDrawing = line < PICTURE_HEIGHT && dot < SPRITE_FETCH_DOT;
    return isDrawing ? Math.min(waiting + 1, untilNextLine) : untilNextLine;
  }
  if (line >= PICTURE_HEIGHT || oam.foundSpriteZero || isSearchUnusual(ppu)) {
    return untilNextLine;
  }
  // A sprite shows on the line after the one on which it is found.
  const top = oam.bytes[0];
  if (line >= top + spriteHeight(renderer.control)) {
    return NEVER;
  }
  return line >= top ? untilNextLine : dotsThrough(ppu, top + 1, 0);
}

export function dotsUntilOverflow(ppu: Ppu): number {
  const { line, dot, renderer } = ppu;
  const isOn = ((renderer.mask | ppu.writtenMask) & Mask.Rendering) !== 0;
  if (!isOn || !ppu.isOnRenderLine || renderer.oam.overflowPosition !== NEVER) {
    return NEVER;
  }
  if (line >= PICTURE_HEIGHT || dot >= SPRITE_FETCH_DOT) {
    return Math.max(1, DOTS_PER_LINE - dot);
  }
  if (ppu.hasDelayedAccess || isSearchUnusual(ppu)) {
    return 1;
  }
  const crowded = renderer.oam.nextCrowdedLine(line, spriteHeight(renderer.control));
  if (crowded === NEVER) {
    return NEVER;
  }
  return crowded === line ? 1 : dotsThrough(ppu, crowded, 0);
}

/** Whether this line's search may not be the plain one, from sprite 0 with one sprite height. */
function isSearchUnusual(ppu: Ppu): boolean {
  return ppu.renderer.oam.awaitsCorruption || ppu.renderer.oam.isDisturbed;
}

/** The cartridge counts its `rises`th rise of A12. */
export function dotsUntilRise(ppu: Ppu, rises: number): number {
  const { control } = ppu.renderer;
  if (ppu.hasDelayedAccess) {
    return 1;
  }
  if (!ppu.renderer.isOn || !ppu.isOnRenderLine) {
    return NEVER;
  }
  // One line is held in reserve, for the odd rises as rendering starts and stops.
  const mostPerLine = control & Control.TallSprites ? MOST_RISES_PER_LINE : 1;
  const lines = Math.floor((rises - 1) / mostPerLine) - 1;
  const next = dotsUntilNextRise(ppu);
  // As the picture ends, the pins go back to showing the PPU's address, which can be a rise too.
  const pictureEnd = dotsThrough(ppu, PICTURE_HEIGHT - 1, DOTS_PER_LINE - 1);
  return Math.min(Math.max(next, lines * DOTS_PER_LINE), pictureEnd);
}

function dotsUntilNextRise(ppu: Ppu): number {
  const { dot, clock, bus } = ppu;
  const { control } = ppu.renderer;
  const backgroundIsHigh = (control & Control.BackgroundTable) !== 0;
  if (backgroundIsHigh && bus.couldCountRise(clock, clock + 8)) {
    const isFetchingSprites = dot >= SPRITE_FETCH_DOT && dot < PREFETCH_DOT;
    if (!isFetchingSprites) {
      return 1;
    }
  }
  const spritesMayBeHigh = (control & (Control.SpriteTable | Control.TallSprites)) !== 0;
  const first = (spritesMayBeHigh ? SPRITE_FETCH_DOT : PREFETCH_DOT) + PATTERN_PHASE - 1;
  if (dot <= first) {
    return first - dot + 1;
  }
  const isSettled = !(control & Control.TallSprites) && !bus.couldCountRise(clock, clock + 8);
  if (dot < PREFETCH_DOT + 8 && !(isSettled && spritesMayBeHigh)) {
    return ((PATTERN_PHASE - dot) & 1) + 1;
  }
  return DOTS_PER_LINE - dot + first;
}
