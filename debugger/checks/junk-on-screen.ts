import type { VideoRole } from '../../emulator/graphics';
import type { Stateful, StateStream } from '../../emulator/state';
import { type Memory, type Place, placeOf } from '../../hardware/memory';
import { placeText } from '../bytes';
import type { DisplaySwitch } from '../trace/display-switch';
import type { Trace } from '../trace/probe';
import type { Report } from './problem';
import { ALL_BITS, type WrittenMemory } from './written-memory';

const roleNames: Readonly<Record<VideoRole, string>> = {
  sprite: 'the sprite table',
  map: 'the name table',
  attribute: 'the attribute table',
  palette: 'the palette',
  tile: 'tiles',
};

const videoMemories: readonly Memory[] = ['chr', 'nametable', 'vram', 'palette', 'oam'];

/** Looking is slow, so it is done only so often once nothing has been amiss for a while. */
const FRAMES_BETWEEN_LOOKS = 16;
const FRAMES_OF_CLOSE_WATCH = 4;
/** Many games fill a table in the first frames that it is shown, which nobody sees. */
const FRAMES_OF_GRACE = 3;

/** The `uninitialized-video` check. It blames the instruction that turned the display on. */
export class JunkOnScreen implements Stateful {
  private framesOn = 0;
  private framesOfJunk = 0;

  constructor(
    private readonly trace: Trace,
    private readonly written: WrittenMemory,
    private readonly display: DisplaySwitch,
    private readonly report: Report,
  ) {}

  endFrame(): void {
    this.framesOn = this.display.isOn ? this.framesOn + 1 : 0;
    const isUndecided = this.framesOfJunk > 0 && this.framesOfJunk < FRAMES_OF_GRACE;
    if (!this.display.isOn) {
      this.framesOfJunk = 0;
    } else if (
      isUndecided ||
      this.framesOn <= FRAMES_OF_CLOSE_WATCH ||
      this.framesOn % FRAMES_BETWEEN_LOOKS === 0
    ) {
      this.look();
    }
  }

  transferState(state: StateStream): void {
    this.framesOn = state.integer('framesOn', this.framesOn);
    this.framesOfJunk = state.integer('framesOfJunk', this.framesOfJunk);
  }

  /** Most games clear all of it, and then there is no need to ask what is shown. */
  private isAllWritten(): boolean {
    return this.trace.machine.description.spaces.every(({ name, size }) => {
      const memory = videoMemories.find((video) => video === name);
      return !memory || this.written.isAllWritten(placeOf(memory, 0), size);
    });
  }

  /** A palette of one colour hides everything. One of zeros has only been cleared with the rest. */
  private isFadedOut(): boolean {
    const entries = this.trace.machine.graphics.palette();
    return entries.every(
      ({ color, value, place }) =>
        color === entries[0].color && value !== 0 && this.written.bitsOf(place) === ALL_BITS,
    );
  }

  private look(): void {
    if (this.isAllWritten() || this.isFadedOut()) {
      this.framesOfJunk = 0;
      return;
    }
    const junk = new Map<VideoRole, Place>();
    this.trace.machine.graphics.visitShown((place, length, role) => {
      const unwritten = junk.get(role) ?? this.written.firstUnwritten(place, length);
      if (unwritten !== undefined) {
        junk.set(role, unwritten);
      }
    });
    this.framesOfJunk = junk.size > 0 ? this.framesOfJunk + 1 : 0;
    if (this.framesOfJunk === FRAMES_OF_GRACE) {
      const parts = [...junk].map(([role, place]) => `${roleNames[role]} (${placeText(place)})`);
      const describe = (): string =>
        `The display, turned on here, shows memory that was never written: ${parts.join(', ')}.`;
      this.report('uninitialized-video', describe, {
        address: this.display.address,
        place: this.display.place,
      });
    }
  }
}
