import { LineChanges } from '../../line-changes';
import type { Stateful, StateStream } from '../../state';
import type { MemoryMap } from '../memory-map';
import { DOTS_PER_LINE, PICTURE_HEIGHT, PICTURE_WIDTH } from '../timing';
import { OAM_SIZE } from './oam';
import { columnsOn } from './scroll';

/** The pages of the pattern tables and the name tables. */
export const LOGGED_PAGES = 12;

/** What can change within a line. A page's number is a setting too. */
export enum Setting {
  Address = LOGGED_PAGES,
  FineX,
  Control,
  Mask,
}

/** A line is recorded as dot 1 runs, so a change that comes before dot 2 is the first within it. */
const FIRST_DOT_WITHIN = 2;
/** The scroll moves on a tile as each of these dots ends, for the two tiles fetched a line early. */
const PREFETCH_STEPS = [328 - DOTS_PER_LINE, 336 - DOTS_PER_LINE];

export interface LineSettings {
  /** The PPU's address on dot 1, by when it is two tiles past the line's first. */
  readonly address: number;
  readonly fineX: number;
  readonly control: number;
  readonly mask: number;
  /** Where each kibibyte of the PPU's address space began in video memory. */
  readonly pages: Int32Array;
}

/** What each line of the picture was drawn with, for the viewers. The console has no such thing. */
export class LineLog implements Stateful {
  /** OAM as the last frame ended. A game has usually replaced it by the time anyone looks. */
  readonly finishedOam = new Uint8Array(OAM_SIZE);
  private readonly scrolls = new Int32Array(PICTURE_HEIGHT);
  private readonly registers = new Uint16Array(PICTURE_HEIGHT);
  private readonly pages = new Int32Array(PICTURE_HEIGHT * LOGGED_PAGES);
  /** The `videoChanges` at which each line's pages were copied, so that most lines need not be. */
  private readonly copiedAt = new Float64Array(PICTURE_HEIGHT).fill(-1);
  private readonly changes = new LineChanges(PICTURE_HEIGHT);

  constructor(
    private readonly memory: MemoryMap,
    private readonly preRenderLine: number,
  ) {}

  record(line: number, address: number, fineX: number, control: number, mask: number): void {
    this.changes.startLine(line);
    this.scrolls[line] = (address << 3) | fineX;
    this.registers[line] = (control << 8) | mask;
    const { videoPages, videoChanges } = this.memory;
    if (this.copiedAt[line] !== videoChanges) {
      this.copiedAt[line] = videoChanges;
      for (let page = 0; page < LOGGED_PAGES; page++) {
        this.pages[line * LOGGED_PAGES + page] = videoPages[page];
      }
    }
  }

  /** Notes a change that comes just before a dot. Past the last pixel, it is the next line's. */
  noteChange(line: number, dot: number, setting: Setting, before: number, after: number): void {
    const isAhead = dot > PICTURE_WIDTH;
    const ownLine = isAhead ? (line + 1) % (this.preRenderLine + 1) : line;
    if (ownLine >= PICTURE_HEIGHT || before === after) {
      return;
    }
    const ownDot = isAhead ? dot - DOTS_PER_LINE : dot;
    const time = ownDot - FIRST_DOT_WITHIN;
    if (setting === Setting.Address) {
      this.changes.note(time, setting, asOnDotOne(before, ownDot), asOnDotOne(after, ownDot));
    } else {
      this.changes.note(time, setting, before, after);
    }
  }

  /** The bits of PPUMASK that were on for any line. */
  masksUsed(): number {
    let bits = 0;
    for (let line = 0; line < PICTURE_HEIGHT; line++) {
      bits |= this.registers[line];
    }
    return bits & 0xff;
  }

  /** As a line's first pixel was drawn. */
  at(line: number): LineSettings {
    return {
      address: this.scrolls[line] >> 3,
      fineX: this.scrolls[line] & 7,
      control: this.registers[line] >> 8,
      mask: this.registers[line] & 0xff,
      pages: this.pages.subarray(line * LOGGED_PAGES, (line + 1) * LOGGED_PAGES),
    };
  }

  /** As a dot ran. Negative dots are the end of the line before, where the fetches begin. */
  atDot(line: number, dot: number): LineSettings {
    const first = this.at(line);
    const values = Int32Array.of(
      ...first.pages,
      first.address,
      first.fineX,
      first.control,
      first.mask,
    );
    this.changes.applyTo(values, line, dot - FIRST_DOT_WITHIN);
    const [address, fineX, control, mask] = values.subarray(LOGGED_PAGES);
    return { address, fineX, control, mask, pages: values.subarray(0, LOGGED_PAGES) };
  }

  transferState(state: StateStream): void {
    state.array('finishedOam', this.finishedOam);
    state.array('scrolls', this.scrolls);
    state.array('registers', this.registers);
    state.array('pages', this.pages);
    state.part('changes', this.changes);
    if (state.loading) {
      this.copiedAt.fill(-1);
    }
  }
}

/** The address on dot 1 that rendering turns into `address` just before `dot`, or makes from it. */
function asOnDotOne(address: number, dot: number): number {
  const stepsToCome = Number(dot <= PREFETCH_STEPS[0]) + Number(dot <= PREFETCH_STEPS[1]);
  const stepsMade = Math.max(0, (dot - 1) >> 3);
  return columnsOn(address, stepsToCome - stepsMade);
}
