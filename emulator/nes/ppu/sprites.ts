import type { Stateful, StateStream } from '../../state';
import { PICTURE_WIDTH } from '../timing';
import { Mask, SPREAD_BITS, SPRITE_PALETTES, SpriteAttribute, spriteHeight } from './bits';
import { type Oam, SPRITES_PER_LINE } from './oam';
import type { Screen } from './screen';
import { spritePatternAddress } from './scroll';
import type { VideoBus } from './video-bus';

const HIGH_PLANE = 8;

/** In the result of `shiftPixel`, beside the palette entry. */
export enum SpritePixel {
  Entry = 0x1f,
  Behind = SpriteAttribute.Behind,
  SpriteZero = 0x40,
}

export const NO_HIT = -1;

/** The eight slots that draw a line's sprites. Each counts down to its X, then shifts out a row. */
export class Sprites implements Stateful {
  /** Whether the first slot holds sprite 0. */
  hasSpriteZero = false;
  private readonly counters = new Uint8Array(SPRITES_PER_LINE);
  private readonly attributes = new Uint8Array(SPRITES_PER_LINE);
  private readonly rows = new Int32Array(SPRITES_PER_LINE);
  /** A bit for each slot that may have pixels left to draw. */
  private loaded = 0;
  private y = 0;
  private tile = 0;
  private lowPlane = 0;
  /** Marks the pixels of a span that an earlier slot has taken, with that span's number. */
  private readonly takenIn = new Uint16Array(PICTURE_WIDTH);
  private spanNumber = 0;

  constructor(
    private readonly oam: Oam,
    private readonly bus: VideoBus,
    private readonly screen: Screen,
  ) {}

  get isEmpty(): boolean {
    return this.loaded === 0;
  }

  /** Pixels until sprite 0 starts to show on this line, or undefined if none of it is left. */
  get pixelsUntilSpriteZero(): number | undefined {
    return this.hasSpriteZero && this.rows[0] !== 0 ? this.counters[0] : undefined;
  }

  /** One of the eight dots that load a slot. The first four make unused name table fetches. */
  tickFetch(dot: number, line: number, control: number, unused: number, time: number): void {
    const { oam, bus } = this;
    const slot = dot >> 3;
    const phase = dot & 7;
    const offset = 4 * slot + Math.min(phase, 3);
    const byte = oam.readSecondary(offset, phase < 3 || phase === 7 ? offset + 1 : offset);
    this.hasSpriteZero = oam.foundSpriteZero;
    if (phase === 0) {
      this.y = byte;
    } else if (phase === 1) {
      this.tile = byte;
    } else if (phase === 2) {
      this.attributes[slot] = byte;
    } else if (phase === 3) {
      this.counters[slot] = byte;
    }

    const row = (line & 0xff) - this.y;
    const pattern = spritePatternAddress(control, this.tile, this.attributes[slot], row);
    const source = phase < 4 ? unused : pattern | (phase < 6 ? 0 : HIGH_PLANE);
    if ((phase & 1) === 0) {
      bus.beginFetch(source, time);
      return;
    }
    const data = bus.finishFetch(source, time);
    const plane = row >= 0 && row < spriteHeight(control) ? data : 0;
    if (phase === 5) {
      this.lowPlane = plane;
    } else if (phase === 7) {
      this.load(slot, this.lowPlane, plane);
    }
  }

  /** The same as eight ticks for each of the slots from `first` up to `end`. */
  runFetches(first: number, end: number, line: number, control: number, time: number): void {
    const { oam, bus, attributes, counters } = this;
    const { secondary } = oam;
    const height = spriteHeight(control);
    for (let slot = first; slot < end; slot++) {
      const row = (line & 0xff) - secondary[4 * slot];
      const isInRange = row >= 0 && row < height;
      attributes[slot] = secondary[4 * slot + 2];
      counters[slot] = secondary[4 * slot + 3];
      if (!isInRange && !bus.reportsA12 && slot !== end - 1) {
        this.rows[slot] = 0;
        this.loaded &= ~(1 << slot);
        continue;
      }
      this.y = secondary[4 * slot];
      this.tile = secondary[4 * slot + 1];
      const pattern = spritePatternAddress(control, this.tile, attributes[slot], row);
      const start = time + 8 * (slot - first);
      bus.drive(0, start);
      const highPlane = bus.fetch(pattern | HIGH_PLANE, start + 4);
      this.lowPlane = isInRange ? bus.peek(pattern) : 0;
      this.load(slot, this.lowPlane, isInRange ? highPlane : 0);
    }
    oam.readSecondary(4 * end - 1, 4 * end);
    this.hasSpriteZero = oam.foundSpriteZero;
  }

  /** Moves on by a pixel, and gives the frontmost sprite's SpritePixel, or 0 if none is there. */
  shiftPixel(ignoreCounters: boolean): number {
    let pixel = 0;
    for (let slot = SPRITES_PER_LINE - 1; slot >= 0; slot--) {
      const isWaiting = this.counters[slot] > 0;
      if (isWaiting) {
        this.counters[slot]--;
      }
      const row = this.rows[slot];
      if (row !== 0 && (!isWaiting || ignoreCounters)) {
        this.setRow(slot, row << 4);
        if (row >>> 28 !== 0) {
          pixel = this.slotBits(slot) | (row >>> 28);
        }
      }
    }
    return pixel;
  }

  /**
   * The same as `shiftPixel` for each pixel from `start` up to `end`, drawn over the background,
   * which is given as packed rows. Returns the X of the first sprite 0 hit, or NO_HIT.
   */
  drawSpan(line: number, start: number, end: number, mask: number, background: Int32Array): number {
    const { screen, takenIn } = this;
    const left = mask & Mask.SpritesLeft ? 0 : 8;
    const firstShown = mask & Mask.Sprites ? left : PICTURE_WIDTH;
    const span = this.nextSpanNumber();
    let hit = NO_HIT;
    for (let slot = 0; this.loaded >> slot !== 0; slot++) {
      const bits = this.slotBits(slot);
      let row = this.rows[slot];
      for (let x = start + this.counters[slot]; row !== 0 && x < end; x++, row <<= 4) {
        if (row >>> 28 === 0 || x < firstShown || takenIn[x] === span) {
          continue;
        }
        takenIn[x] = span;
        const isOverlap = ((background[x >> 3] >> (28 - 4 * (x & 7))) & 3) !== 0;
        if (isOverlap && bits & SpritePixel.SpriteZero && hit === NO_HIT && x < PICTURE_WIDTH - 1) {
          hit = x;
        }
        if (!isOverlap || !(bits & SpritePixel.Behind)) {
          const entry = (bits & SpritePixel.Entry) | (row >>> 28);
          screen.pixels[line * PICTURE_WIDTH + x] = screen.pixelOf(entry);
        }
      }
      this.setRow(slot, row);
    }
    return hit;
  }

  /** The counters run even while rendering is off, though the rows do not shift. */
  countDown(pixels: number): void {
    const { counters } = this;
    for (let slot = 0; slot < SPRITES_PER_LINE; slot++) {
      counters[slot] = Math.max(0, counters[slot] - pixels);
    }
  }

  transferState(state: StateStream): void {
    state.array('counters', this.counters);
    state.array('attributes', this.attributes);
    state.array('rows', this.rows);
    this.loaded = state.integer('loaded', this.loaded);
    this.hasSpriteZero = state.boolean('hasSpriteZero', this.hasSpriteZero);
    this.y = state.integer('y', this.y);
    this.tile = state.integer('tile', this.tile);
    this.lowPlane = state.integer('lowPlane', this.lowPlane);
  }

  private load(slot: number, lowPlane: number, highPlane: number): void {
    const flip = this.attributes[slot] & SpriteAttribute.FlipX ? 256 : 0;
    this.setRow(slot, SPREAD_BITS[flip | lowPlane] | (SPREAD_BITS[flip | highPlane] << 1));
  }

  private setRow(slot: number, row: number): void {
    this.rows[slot] = row;
    this.loaded = row === 0 ? this.loaded & ~(1 << slot) : this.loaded | (1 << slot);
  }

  private slotBits(slot: number): number {
    const attributes = this.attributes[slot];
    const spriteZero = slot === 0 && this.hasSpriteZero ? SpritePixel.SpriteZero : 0;
    const palette = SPRITE_PALETTES | ((attributes & SpriteAttribute.Palette) << 2);
    return palette | (attributes & SpriteAttribute.Behind) | spriteZero;
  }

  private nextSpanNumber(): number {
    if (this.spanNumber === 0xffff) {
      this.takenIn.fill(0);
      this.spanNumber = 0;
    }
    return ++this.spanNumber;
  }
}
