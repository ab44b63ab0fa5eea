import { BYTE_RANGE, type Stateful, type StateStream } from '../../state';
import { DOTS_PER_LINE, NEVER, PICTURE_HEIGHT } from '../timing';
import { SpriteAttribute } from './bits';

export const OAM_SIZE = 256;
export const SPRITE_COUNT = 64;
export const SPRITES_PER_LINE = 8;

const SECONDARY_SIZE = 4 * SPRITES_PER_LINE;
const LAST_CLEARING_DOT = 64;
const ROW_SIZE = 8;
const NO_ROW = -1;
/** The index depends on each Y, and on the pattern table that a tall sprite's tile picks. */
const INDEXED_BITS = [0xff, 0x01, 0, 0];
const CLEARED_SLOT = 0xffffffff | 0;

/** Sprite memory, and the search through it for the eight sprites of the next line. */
export class Oam implements Stateful {
  readonly bytes = new Uint8Array(OAM_SIZE);
  /** The sprites found, which the fetches of dots 257 to 320 read back. */
  readonly secondary = new Uint8Array(SECONDARY_SIZE).fill(0xff);
  /** The same two memories, a sprite to a word. */
  readonly secondaryWords = new Int32Array(this.secondary.buffer);
  private readonly words = new Int32Array(this.bytes.buffer);
  address = 0;
  /** The byte on its way between the two memories, which is what $2004 shows while rendering. */
  buffer = 0;
  /** Whether the first sprite looked at was on the line. It then counts as sprite 0. */
  foundSpriteZero = false;
  /** Where a ninth sprite was first found in this frame, in dots from its start, or NEVER. */
  overflowPosition = NEVER;
  /** Set by whatever could upset a search, and cleared as the sprite fetches reset it. */
  isDisturbed = true;
  /** The row that the next dot of rendering will overwrite, or NO_ROW. */
  private corruptRow = NO_ROW;
  private secondaryAddress = 0;
  private bytesToCopy = 0;
  private isFull = false;
  private isFinished = false;

  /** An index of the sprites by line, so that most lines need no search. */
  private readonly lineCounts = new Uint8Array(PICTURE_HEIGHT);
  private readonly lineSprites = new Uint8Array(PICTURE_HEIGHT * SPRITES_PER_LINE);
  private hasEvenTiles = false;
  /** The sprite height that the index was made for, or 0 if it is out of date. */
  private indexedHeight = 0;

  get awaitsCorruption(): boolean {
    return this.corruptRow !== NO_ROW;
  }

  store(address: number, value: number): void {
    const field = address & 3;
    if ((this.bytes[address] ^ value) & INDEXED_BITS[field]) {
      this.indexedHeight = 0;
    }
    this.bytes[address] = field === 2 ? value & SpriteAttribute.Stored : value;
  }

  append(value: number): void {
    this.store(this.address, value);
    this.address = (this.address + 1) & (OAM_SIZE - 1);
  }

  /** One of dots 1 to 256 of a visible line. */
  tick(dot: number, line: number, height: number): void {
    if (dot <= LAST_CLEARING_DOT) {
      this.endSearch((dot >> 1) & (SECONDARY_SIZE - 1));
      this.secondary[(dot - 1) >> 1] = this.buffer = 0xff;
    } else if (dot & 1) {
      this.buffer = this.bytes[this.address];
    } else {
      const isInRange = line >= this.buffer && line < this.buffer + height;
      if (dot === LAST_CLEARING_DOT + 2) {
        this.foundSpriteZero = isInRange;
      }
      this.evaluate(isInRange, line * DOTS_PER_LINE + dot);
    }
  }

  /** The same as a tick for each dot from `start` up to `end`. */
  search(start: number, end: number, line: number, height: number): void {
    for (let dot = start; dot < end; dot++) {
      this.tick(dot, line, height);
    }
  }

  /** The pre-render line neither clears nor searches, but its counter runs all the same. */
  runPreRender(start: number, end: number): void {
    if (start <= LAST_CLEARING_DOT) {
      this.endSearch((Math.min(end - 1, LAST_CLEARING_DOT) >> 1) & (SECONDARY_SIZE - 1));
    }
  }

  /**
   * Does the work of dots 1 to 256 at once, if they start from sprite 0. The first dot of the sprite
   * fetches must follow, since it resets the counters that this leaves alone.
   */
  searchWholeLine(line: number, height: number): boolean {
    this.index(height);
    const count = this.lineCounts[line];
    if (this.address !== 0) {
      return false;
    }
    const { bytes, secondary, secondaryWords } = this;
    let sprite = -1;
    for (let slot = 0; slot < count; slot++) {
      sprite = this.lineSprites[line * SPRITES_PER_LINE + slot];
      secondaryWords[slot] = this.words[sprite];
    }
    for (let slot = count; slot < SPRITES_PER_LINE; slot++) {
      secondaryWords[slot] = CLEARED_SLOT;
    }
    if (count === SPRITES_PER_LINE) {
      this.searchForNinth(sprite + 1, line, height);
    } else if (sprite !== SPRITE_COUNT - 1) {
      // Every Y is copied before it is judged, so the last one stays behind.
      secondary[4 * count] = bytes[OAM_SIZE - 4];
    }
    this.foundSpriteZero = count > 0 && this.lineSprites[line * SPRITES_PER_LINE] === 0;
    return true;
  }

  /** The first line from `line` on with enough sprites to set the overflow flag, or NEVER. */
  nextCrowdedLine(line: number, height: number): number {
    this.index(height);
    for (let next = line; next < PICTURE_HEIGHT; next++) {
      if (this.lineCounts[next] >= SPRITES_PER_LINE) {
        return next;
      }
    }
    return NEVER;
  }

  /** At most how many tall sprites a plain search of a line finds in the first pattern table. */
  mostInFirstTable(line: number): number {
    this.index(16);
    return this.hasEvenTiles ? this.lineCounts[line] : 0;
  }

  /** A dot of the sprite fetches, which hold the OAM address at 0. */
  readSecondary(offset: number, nextOffset: number): number {
    this.address = 0;
    this.isDisturbed = false;
    this.endSearch(nextOffset & (SECONDARY_SIZE - 1));
    this.buffer = this.secondary[offset];
    return this.buffer;
  }

  /** Rendering stopped in mid-line, with a row of OAM selected. See AccuracyCoin, OAM Corruption. */
  interrupt(dot: number): void {
    const isSearching = dot > LAST_CLEARING_DOT && dot <= 256;
    const row = isSearching ? (this.secondaryAddress + 3) & 0x1c : this.secondaryAddress;
    this.corruptRow = row === 0 ? NO_ROW : row;
  }

  corrupt(): void {
    this.bytes.copyWithin(this.corruptRow * ROW_SIZE, 0, ROW_SIZE);
    this.secondary[this.corruptRow] = this.secondary[0];
    this.corruptRow = NO_ROW;
    this.indexedHeight = 0;
  }

  transferState(state: StateStream): void {
    state.array('bytes', this.bytes);
    state.array('secondary', this.secondary);
    this.address = state.integer('address', this.address, BYTE_RANGE);
    this.secondaryAddress = state.integer('secondaryAddress', this.secondaryAddress);
    this.buffer = state.integer('buffer', this.buffer, BYTE_RANGE);
    this.foundSpriteZero = state.boolean('foundSpriteZero', this.foundSpriteZero);
    this.overflowPosition = state.integer('overflowPosition', this.overflowPosition);
    this.corruptRow = state.integer('corruptRow', this.corruptRow);
    this.bytesToCopy = state.integer('bytesToCopy', this.bytesToCopy);
    this.isFull = state.boolean('isFull', this.isFull);
    this.isFinished = state.boolean('isFinished', this.isFinished);
    if (state.loading) {
      this.indexedHeight = 0;
      this.isDisturbed = true;
    }
  }

  private endSearch(secondaryAddress: number): void {
    this.secondaryAddress = secondaryAddress;
    this.bytesToCopy = 0;
    this.isFull = false;
    this.isFinished = false;
  }

  /** An even dot of the search, which acts on the byte that the odd dot read. */
  private evaluate(isInRange: boolean, position: number): void {
    const wasFull = this.isFull;
    if (wasFull || this.isFinished) {
      this.buffer = this.secondary[this.secondaryAddress];
    } else {
      this.secondary[this.secondaryAddress] = this.buffer;
    }

    let next: number;
    if (this.isFinished || (this.bytesToCopy === 0 && !isInRange)) {
      // With eight found, the search wrongly steps the byte within a sprite too.
      const drift = wasFull && !this.isFinished ? (this.address + 1) & 3 : 0;
      next = ((this.address + 4) & ~3) | drift;
    } else {
      this.bytesToCopy = (this.bytesToCopy + 3) & 3;
      const isLastByte = this.bytesToCopy === 0;
      next = isLastByte && (wasFull || !isInRange) ? (this.address + 1) & ~3 : this.address + 1;
      if (wasFull) {
        this.overflowPosition = Math.min(this.overflowPosition, position);
        this.isFinished = isLastByte;
      } else {
        this.secondaryAddress = (this.secondaryAddress + 1) & (SECONDARY_SIZE - 1);
        this.isFull = this.secondaryAddress === 0;
      }
    }
    this.isFinished ||= next >= OAM_SIZE;
    this.address = next & (OAM_SIZE - 1);
  }

  private searchForNinth(first: number, line: number, height: number): void {
    for (let sprite = first; sprite < SPRITE_COUNT; sprite++) {
      const top = this.bytes[4 * sprite + ((sprite - first) & 3)];
      if (line >= top && line < top + height) {
        // Each sprite so far has taken two dots, and the eight that were copied six more.
        const dot = LAST_CLEARING_DOT + 2 * (sprite + 1) + 6 * SPRITES_PER_LINE;
        this.overflowPosition = Math.min(this.overflowPosition, line * DOTS_PER_LINE + dot);
        return;
      }
    }
  }

  private index(height: number): void {
    if (this.indexedHeight === height) {
      return;
    }
    this.indexedHeight = height;
    const { lineCounts, lineSprites } = this;
    lineCounts.fill(0);
    this.hasEvenTiles = false;
    for (let sprite = 0; sprite < SPRITE_COUNT; sprite++) {
      const top = this.bytes[4 * sprite];
      this.hasEvenTiles ||= top < PICTURE_HEIGHT && (this.bytes[4 * sprite + 1] & 1) === 0;
      for (let line = top; line < top + height && line < PICTURE_HEIGHT; line++) {
        if (lineCounts[line] < SPRITES_PER_LINE) {
          lineSprites[line * SPRITES_PER_LINE + lineCounts[line]++] = sprite;
        }
      }
    }
  }
}
