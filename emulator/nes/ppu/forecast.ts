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
const FIRST_SPRITE_PATTERN = SPRITE_FETCH_DOT + 4;
const FIRST_PREFETCH_PATTERN = PREFETCH_DOT + 4;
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
  const { line, dot, clock, bus, renderer } = ppu;
  if (ppu.hasDelayedAccess || (ppu.isRendering && renderer.oam.awaitsCorruption)) {
    return 1;
  }
  if (!ppu.isRendering) {
    return NEVER;
  }
  const { control } = renderer;
  const isTall = (control & Control.TallSprites) !== 0;
  const backgroundIsHigh = (control & Control.BackgroundTable) !== 0;
  const spritesMayBeHigh = isTall || (control & Control.SpriteTable) !== 0;

  // The usual rises come as the sprite fetches begin or end. These are the ones that may not.
  const isFetchingSprites = dot > FIRST_SPRITE_PATTERN && dot <= FIRST_PREFETCH_PATTERN;
  const mayRiseSoon = isFetchingSprites
    ? isTall || (spritesMayBeHigh && bus.couldCountRise(clock, clock + 8))
    : backgroundIsHigh && bus.couldCountRise(clock, clock + 8);
  let left = rises;
  if (mayRiseSoon) {
    left -= isFetchingSprites && isTall ? MOST_RISES_PER_LINE : 1;
    if (left <= 0) {
      return isFetchingSprites ? ((FIRST_SPRITE_PATTERN - dot) & 7) + 1 : 1;
    }
  }

  const riseDot = spritesMayBeHigh ? FIRST_SPRITE_PATTERN : FIRST_PREFETCH_PATTERN;
  let next = line;
  if (dot <= riseDot) {
    const isUnusual = line >= PICTURE_HEIGHT || isSearchUnusual(ppu);
    left -= isTall && isUnusual ? MOST_RISES_PER_LINE : mostRisesOn(ppu, line);
  }
  while (left > 0 && next !== PICTURE_HEIGHT - 1) {
    next = next < PICTURE_HEIGHT ? next + 1 : 0;
    // A write to OAMADDR after the sprite fetches upsets the next line's search.
    const isUnusual = isTall && next === (line + 1) % ppu.timing.lines && isSearchUnusual(ppu);
    left -= isUnusual ? MOST_RISES_PER_LINE : mostRisesOn(ppu, next);
  }
  // As the picture ends, the pins go back to showing the PPU's address, which can be a rise too.
  return dotsThrough(ppu, next, left > 0 ? DOTS_PER_LINE - 1 : riseDot);
}

/** Every other slot can make a rise, if tall sprites come from both pattern tables by turns. */
function mostRisesOn({ renderer }: Ppu, line: number): number {
  const low = renderer.control & Control.TallSprites ? renderer.oam.mostInFirstTable(line) : 0;
  return Math.min(1 + low, MOST_RISES_PER_LINE);
}
