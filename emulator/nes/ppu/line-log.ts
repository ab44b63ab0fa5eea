import type { Stateful, StateStream } from '../../state';
import type { MemoryMap } from '../memory-map';
import { PICTURE_HEIGHT } from '../timing';
import { OAM_SIZE } from './oam';

/** The pages of the pattern tables and the name tables. */
const PAGES = 12;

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
  private readonly pages = new Int32Array(PICTURE_HEIGHT * PAGES);
  /** The `videoChanges` at which each line's pages were copied, so that most lines need not be. */
  private readonly copiedAt = new Float64Array(PICTURE_HEIGHT).fill(-1);

  constructor(private readonly memory: MemoryMap) {}

  record(line: number, address: number, fineX: number, control: number, mask: number): void {
    this.scrolls[line] = (address << 3) | fineX;
    this.registers[line] = (control << 8) | mask;
    const { videoPages, videoChanges } = this.memory;
    if (this.copiedAt[line] !== videoChanges) {
      this.copiedAt[line] = videoChanges;
      for (let page = 0; page < PAGES; page++) {
        this.pages[line * PAGES + page] = videoPages[page];
      }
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

  at(line: number): LineSettings {
    return {
      address: this.scrolls[line] >> 3,
      fineX: this.scrolls[line] & 7,
      control: this.registers[line] >> 8,
      mask: this.registers[line] & 0xff,
      pages: this.pages.subarray(line * PAGES, (line + 1) * PAGES),
    };
  }

  transferState(state: StateStream): void {
    state.array('finishedOam', this.finishedOam);
    state.array('scrolls', this.scrolls);
    state.array('registers', this.registers);
    state.array('pages', this.pages);
    if (state.loading) {
      this.copiedAt.fill(-1);
    }
  }
}
