import type { Stateful, StateStream } from './state';

/** How many changes are kept. Past that the oldest go, and their lines seem not to have changed. */
const CAPACITY = 512;

/** What is kept of a change. */
enum Entry {
  /** The serial number of the line that it belongs to. */
  Serial,
  /** The time, above a byte that names the setting. */
  TimeAndSetting,
  Before,
  After,
  Size,
}

/**
 * The settings of a video chip that changed within a line of the picture, for the viewers. Times
 * count from the line's start, and a change holds for its own time and later.
 */
export class LineChanges implements Stateful {
  private readonly entries = new Int32Array(CAPACITY * Entry.Size);
  private next = 0;
  /** Counts the lines begun, so that a line's changes are not taken for those of a frame ago. */
  private serial = 0;
  private readonly lineSerials: Int32Array;

  constructor(lineCount: number) {
    this.lineSerials = new Int32Array(lineCount);
  }

  startLine(line: number): void {
    // It starts again long before it could stop being a small integer.
    this.serial = (this.serial + 1) & 0xfffffff;
    this.lineSerials[line] = this.serial;
  }

  /** A setting is a number below 32. A negative time is before the start of the line to come. */
  note(time: number, setting: number, before: number, after: number): void {
    const { entries } = this;
    const start = this.next * Entry.Size;
    entries[start + Entry.Serial] = time < 0 ? this.serial + 1 : this.serial;
    entries[start + Entry.TimeAndSetting] = (time << 8) | setting;
    entries[start + Entry.Before] = before;
    entries[start + Entry.After] = after;
    this.next = (this.next + 1) & (CAPACITY - 1);
  }

  /** Turns the settings with which a line started into those that it had at a time. */
  applyTo(settings: Int32Array | Uint8Array, line: number, time: number): void {
    const { entries } = this;
    const serial = this.lineSerials[line];
    let settled = 0;
    for (let age = 0; age < CAPACITY && serial !== 0; age++) {
      const start = ((this.next + age) & (CAPACITY - 1)) * Entry.Size;
      const setting = entries[start + Entry.TimeAndSetting] & 0xff;
      if (entries[start + Entry.Serial] === serial && (settled & (1 << setting)) === 0) {
        const isLater = entries[start + Entry.TimeAndSetting] >> 8 > time;
        settings[setting] = entries[start + (isLater ? Entry.Before : Entry.After)];
        settled |= isLater ? 1 << setting : 0;
      }
    }
  }

  transferState(state: StateStream): void {
    state.array('entries', this.entries);
    state.array('lineSerials', this.lineSerials);
    this.next = state.integer('next', this.next);
    this.serial = state.integer('serial', this.serial);
  }
}
