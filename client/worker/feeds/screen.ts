import type { GameChange, LiveGame } from '../../../debugger/live-game';
import { SAMPLE_RATE } from '../../../hardware/console';
import type {
  PixelReport,
  Point,
  ScreenCalls,
  ScreenProtocol,
  ScreenQuery,
  ScreenView,
} from '../../messages/screen';
import type { Feed } from '../feed';
import { packPicture } from '../pack-picture';
import { traceByte, traceTile } from '../tracing';

/** Sound that has waited longer than this for the page is too late to be worth playing. */
const MOST_WAITING_SAMPLES = SAMPLE_RATE / 4;

const unattended: ScreenQuery = {
  inspected: undefined,
  mutedChannels: 0,
  wantsSound: false,
  speed: 1,
};

export class ScreenFeed implements Feed<ScreenProtocol> {
  readonly everyFrame = true;
  readonly streams = ['sound'];
  readonly calls: ScreenCalls = {
    hold: (player, buttons) => this.game.hold(player, buttons),
    pause: () => this.game.pause(),
    resume: () => this.game.resume(),
    reset: () => this.game.reset(),
    advanceFrame: () => this.game.advanceFrame(),
    seekFrame: (frame) => this.game.seekFrame(frame),
    saveState: () => ({ state: this.game.saveState().slice(), frame: this.game.machine.frame }),
    loadState: (state) => this.game.loadState(state),
  };

  private readonly sound = new Int16Array(MOST_WAITING_SAMPLES);
  private soundLength = 0;
  private query = unattended;

  constructor(private readonly game: LiveGame) {}

  follow(change: GameChange): void {
    if (change === 'frame') {
      this.collectSound();
    } else if (change === 'stopped') {
      this.soundLength = 0;
    } else if (change === 'rebuilt') {
      this.game.machine.muteChannels(this.query.mutedChannels);
    }
  }

  look(query: ScreenQuery): ScreenView {
    this.obey(query);
    const { machine, running } = this.game;
    const sound = this.soundLength > 0 ? this.sound.slice(0, this.soundLength) : undefined;
    this.soundLength = 0;
    return {
      picture: packPicture(machine.picture()),
      sound,
      running,
      frame: machine.frame,
      history: this.game.history(),
      beam: running ? undefined : machine.beam(),
      pixel: running || !query.inspected ? undefined : this.inspect(query.inspected),
    };
  }

  close(): void {
    this.game.hold(1, 0);
    this.game.hold(2, 0);
    this.obey(unattended);
  }

  private obey(query: ScreenQuery): void {
    if (query.speed !== this.query.speed) {
      this.game.setSpeed(query.speed);
    }
    if (query.mutedChannels !== this.query.mutedChannels) {
      this.game.machine.muteChannels(query.mutedChannels);
    }
    this.query = query;
  }

  private collectSound(): void {
    if (!this.query.wantsSound || this.query.speed !== 1) {
      return;
    }
    const samples = this.game.machine.sound();
    const excess = this.soundLength + samples.length - this.sound.length;
    if (excess > 0) {
      this.sound.copyWithin(0, excess, this.soundLength);
      this.soundLength -= excess;
    }
    for (const sample of samples) {
      this.sound[this.soundLength++] = Math.round(Math.max(-1, Math.min(1, sample)) * 0x7fff);
    }
  }

  private inspect({ x, y }: Point): PixelReport | undefined {
    const { game } = this;
    const { width, height } = game.machine.picture();
    if (x >= width || y >= height) {
      return undefined;
    }
    const { layer, sprite, tile, entry, paletteIndex, paletteEntry } =
      game.machine.graphics.inspectPixel(x, y);
    return {
      x,
      y,
      layer,
      sprite,
      tile: tile && traceTile(game, tile.index, tile.place),
      entry: entry.map(({ name, place, value }) => ({ ...traceByte(game, name, place), value })),
      paletteIndex,
      paletteEntry: traceByte(game, 'Colour', paletteEntry.place),
      color: paletteEntry.color,
    };
  }
}
