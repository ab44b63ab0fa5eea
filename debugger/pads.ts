import type { Player } from '../hardware/console';
import type { Timeline } from './history/timeline';

const players: readonly Player[] = [1, 2];

/**
 * Stands between the player's hands and the record. In the past the recorded buttons rule, until
 * the player presses one, which starts a new future.
 */
export class Pads {
  private readonly held = { 1: 0, 2: 0 };
  /** Pressed since the last frame. A tap shorter than a frame would otherwise be lost. */
  private readonly pressed = { 1: 0, 2: 0 };

  hold(player: Player, buttons: number, isPlaying: boolean): void {
    const pressed = this.pressed[player] | (buttons & ~this.held[player]);
    // A key that went down and up again while the game was stopped was not meant for it.
    this.pressed[player] = isPlaying ? pressed : pressed & buttons;
    this.held[player] = buttons;
  }

  /** Call before playing a frame, or a part of one. */
  feed(timeline: Timeline): void {
    if (timeline.isInPast && (this.pressed[1] | this.pressed[2]) === 0) {
      return;
    }
    for (const player of players) {
      const buttons = this.held[player] | this.pressed[player];
      this.pressed[player] = 0;
      if (buttons !== timeline.heldBy(player)) {
        timeline.record({ kind: 'hold', player, buttons });
      }
    }
  }
}
