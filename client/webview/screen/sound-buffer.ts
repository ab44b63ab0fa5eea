import { SAMPLE_RATE } from '../../../hardware/console';
import { clamp } from '../frame/clamp';

export const SOUND_PROCESSOR = 'vblank-sound';

const MILLISECOND = SAMPLE_RATE / 1000;
const CAPACITY = 1 << 16;
/** Frames reach the page unevenly, so this much is gathered first, and more after each gap. */
const FIRST_RESERVE = 80 * MILLISECOND;
const RESERVE_STEP = 30 * MILLISECOND;
const MOST_RESERVE = 200 * MILLISECOND;
/** Sound that is this much later than it need be is skipped. */
const MOST_SURPLUS = 200 * MILLISECOND;
/** The speed of playing may be bent by this much, which is too little to hear. */
const MOST_BEND = 0.005;
/** How fast the average fill follows the true one, for each sample: it takes about a second. */
const AVERAGING = 1 / SAMPLE_RATE;
/** What is left of a jump in the wave after each sample. It dies away in a few milliseconds. */
const GLIDE = 0.99;
const INAUDIBLE = 1e-6;

/**
 * Stands between the emulator's clock and the sound card's, which never quite agree. It plays a
 * little faster or slower to keep its reserve, and where sound must stop, start or skip, it glides
 * from the old level to the new, since a jump would be heard as a click.
 */
export class SoundBuffer {
  private readonly ring = new Float32Array(CAPACITY);
  private written = 0;
  /** Lies between samples. */
  private position = 0;
  private playing = false;
  private reserve = FIRST_RESERVE;
  private averageFill = 0;
  private last = 0;
  private glide = 0;

  write(samples: Int16Array): void {
    for (const sample of samples) {
      this.ring[this.written++ % CAPACITY] = sample / 0x8000;
    }
    if (this.fill > this.reserve + MOST_SURPLUS) {
      this.position = this.written - this.reserve;
      this.setPlaying(true);
    } else if (!this.playing && this.fill >= this.reserve) {
      this.setPlaying(true);
    }
  }

  /** Falls silent at once. */
  clear(): void {
    this.position = this.written;
    this.setPlaying(false);
  }

  read(output: Float32Array): void {
    this.averageFill += (this.fill - this.averageFill) * AVERAGING * output.length;
    const error = (this.averageFill - this.reserve) / (this.reserve / 2);
    const step = 1 + MOST_BEND * clamp(error, -1, 1);
    for (let index = 0; index < output.length; index++) {
      if (this.playing && this.fill < 3) {
        this.reserve = Math.min(MOST_RESERVE, this.reserve + RESERVE_STEP);
        this.setPlaying(false);
      }
      this.glide = Math.abs(this.glide) < INAUDIBLE ? 0 : this.glide * GLIDE;
      output[index] = this.last = this.level() + this.glide;
      this.position += this.playing ? step : 0;
    }
  }

  private get fill(): number {
    return this.written - this.position;
  }

  private setPlaying(playing: boolean): void {
    this.playing = playing;
    this.averageFill = this.reserve;
    this.glide = this.last - this.level();
  }

  /** The wave at the present position, by a Catmull-Rom curve through four samples. */
  private level(): number {
    if (!this.playing) {
      return 0;
    }
    const whole = Math.floor(this.position);
    const part = this.position - whole;
    const before = this.ring[Math.max(0, whole - 1) % CAPACITY];
    const from = this.ring[whole % CAPACITY];
    const to = this.ring[(whole + 1) % CAPACITY];
    const after = this.ring[(whole + 2) % CAPACITY];
    const cubic = 3 * (from - to) + after - before;
    const square = 2 * before - 5 * from + 4 * to - after;
    return from + (part / 2) * (to - before + part * (square + part * cubic));
  }
}
