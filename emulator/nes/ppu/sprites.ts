import { BYTE_RANGE, type Stateful, type StateStream } from '../../state';
import { PICTURE_WIDTH } from '../timing';
import {
  firstShownPixel,
  HIGH_PLANE,
  Mask,
  SPRITE_PALETTES,
  SpriteAttribute,
  spriteHeight,
} from './bits';
import { type Oam, SPRITES_PER_LINE } from './oam';
import type { Screen } from './screen';
import { spritePatternAddress } from './scroll';
import type { VideoBus } from './video-bus';

/**
 * A slot keeps its eight pixels in one word, two bits each with the leftmost on top. This spreads
 * the bits of a pattern byte out to that form. Its second half gives the row flipped.
 */
const SPREAD_BITS = Uint16Array.from({ length: 512 }, (_, index) => {
  let row = 0;
  for (let bit = 0; bit < 8; bit++) {
    row |= ((index >> bit) & 1) << (2 * (index < 256 ? bit : 7 - bit));
  }
  return row;
});

/** A slot's bytes, which are those of a sprite in OAM. */
enum Field {
  Y,
  Tile,
  Attributes,
  Counter,
}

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
  private hasSpriteZero = false;
  private readonly slots = new Uint8Array(4 * SPRITES_PER_LINE);
  private readonly slotWords = new Int32Array(this.slots.buffer);
  private readonly rows = new Uint16Array(SPRITES_PER_LINE);
  /** A bit for each slot that has pixels left to draw. The other slots' rows mean nothing. */
  private loaded = 0;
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
    return this.hasSpriteZero && this.isLoaded(0) ? this.slots[Field.Counter] : undefined;
  }

  /** One of the eight dots that load a slot. The first four make unused name table fetches. */
  tickFetch(dot: number, line: number, control: number, unused: number, time: number): void {
    const { oam, bus } = this;
    const slot = dot >> 3;
    const phase = dot & 7;
    const offset = 4 * slot + Math.min(phase, 3);
    const byte = oam.readSecondary(offset, phase < 3 || phase === 7 ? offset + 1 : offset);
    this.hasSpriteZero = oam.foundSpriteZero;
    if (phase <= Field.Counter) {
      this.slots[offset] = byte;
    }

    const row = (line & 0xff) - this.slots[4 * slot + Field.Y];
    const pattern = this.patternAddress(slot, row, control);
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
    const { oam, bus, slotWords } = this;
    const { secondaryWords } = oam;
    const height = spriteHeight(control);
    // Only tall sprites can move A12 after the first slot, and the last slot leaves the pins set.
    const eachSlotShows = bus.reportsA12 && height > 8;
    let previous = 0;
    this.loaded &= ~((1 << end) - (1 << first));
    for (let slot = first; slot < end; slot++) {
      const word = secondaryWords[slot];
      const row = (line & 0xff) - (word & 0xff);
      const isInRange = row >= 0 && row < height;
      const shows = slot === first ? bus.reportsA12 : eachSlotShows && word !== previous;
      slotWords[slot] = previous = word;
      if (isInRange || shows || slot === end - 1) {
        const pattern = this.patternAddress(slot, row, control);
        const start = time + 8 * (slot - first);
        bus.drive(0, start);
        const highPlane = bus.fetch(pattern | HIGH_PLANE, start + 4);
        this.lowPlane = isInRange ? bus.peek(pattern) : 0;
        this.load(slot, this.lowPlane, isInRange ? highPlane : 0);
      }
    }
    oam.readSecondary(4 * end - 1, 4 * end);
    this.hasSpriteZero = oam.foundSpriteZero;
  }

  /** Moves on by a pixel, and gives the frontmost sprite's SpritePixel, or 0 if none is there. */
  shiftPixel(ignoreCounters: boolean): number {
    const { slots } = this;
    let pixel = 0;
    for (let slot = SPRITES_PER_LINE - 1; slot >= 0; slot--) {
      const isWaiting = slots[4 * slot + Field.Counter] > 0;
      if (isWaiting) {
        slots[4 * slot + Field.Counter]--;
      }
      if (this.isLoaded(slot) && (!isWaiting || ignoreCounters)) {
        const row = this.rows[slot];
        this.setRow(slot, (row << 2) & 0xffff);
        if (row >> 14 !== 0) {
          pixel = this.slotBits(slot) | (row >> 14);
        }
      }
    }
    return pixel;
  }

  /**
   * The same as `shiftPixel` for each pixel from `start` up to `end`, but for the counters, drawn
   * over the background's span. Returns the X of the first sprite 0 hit, or NO_HIT.
   */
  drawSpan(line: number, start: number, end: number, mask: number, fineX: number): number {
    const { screen, takenIn } = this;
    const toStrip = fineX - start;
    const { pixels } = screen;
    const firstShown = firstShownPixel(mask, Mask.Sprites);
    const firstCovered = firstShownPixel(mask, Mask.Background);
    const span = this.nextSpanNumber();
    let hit = NO_HIT;
    for (let slot = 0; this.loaded >> slot !== 0; slot++) {
      const bits = this.slotBits(slot);
      const mindsBackground = (bits & (SpritePixel.Behind | SpritePixel.SpriteZero)) !== 0;
      let row = this.isLoaded(slot) ? this.rows[slot] : 0;
      for (let x = start + this.slots[4 * slot + Field.Counter]; row !== 0 && x < end; x++) {
        const color = row >> 14;
        row = (row << 2) & 0xffff;
        if (color === 0 || x < firstShown || takenIn[x] === span) {
          continue;
        }
        takenIn[x] = span;
        if (mindsBackground && x >= firstCovered && screen.isStripOpaqueAt(x + toStrip)) {
          if (bits & SpritePixel.SpriteZero && hit === NO_HIT && x < PICTURE_WIDTH - 1) {
            hit = x;
          }
          if (bits & SpritePixel.Behind) {
            continue;
          }
        }
        pixels[line * PICTURE_WIDTH + x] = screen.pixelOf((bits & SpritePixel.Entry) | color);
      }
      this.setRow(slot, row);
    }
    return hit;
  }

  /** The counters run even while rendering is off, though the rows do not shift. */
  countDown(pixels: number): void {
    const { slots } = this;
    for (let counter = Field.Counter; counter < slots.length; counter += 4) {
      slots[counter] = Math.max(0, slots[counter] - pixels);
    }
  }

  transferState(state: StateStream): void {
    // What is left in a slot that is not loaded depends on which path ran.
    this.rows.forEach((row, slot) => this.setRow(slot, this.isLoaded(slot) ? row : 0));
    state.array('slots', this.slots);
    state.array('rows', this.rows);
    this.loaded = state.integer('loaded', this.loaded, BYTE_RANGE);
    this.hasSpriteZero = state.boolean('hasSpriteZero', this.hasSpriteZero);
    this.lowPlane = state.integer('lowPlane', this.lowPlane);
  }

  private isLoaded(slot: number): boolean {
    return (this.loaded & (1 << slot)) !== 0;
  }

  private patternAddress(slot: number, row: number, control: number): number {
    const tile = this.slots[4 * slot + Field.Tile];
    return spritePatternAddress(control, tile, this.slots[4 * slot + Field.Attributes], row);
  }

  private load(slot: number, lowPlane: number, highPlane: number): void {
    const flip = this.slots[4 * slot + Field.Attributes] & SpriteAttribute.FlipX ? 256 : 0;
    this.setRow(slot, SPREAD_BITS[flip | lowPlane] | (SPREAD_BITS[flip | highPlane] << 1));
  }

  private setRow(slot: number, row: number): void {
    this.rows[slot] = row;
    this.loaded = row === 0 ? this.loaded & ~(1 << slot) : this.loaded | (1 << slot);
  }

  private slotBits(slot: number): number {
    const attributes = this.slots[4 * slot + Field.Attributes];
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
