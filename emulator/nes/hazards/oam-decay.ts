import { counted } from '../../../hardware/numbers';
import type { Observer } from '../../observer';
import type { Stateful, StateStream } from '../../state';
import { Mask } from '../ppu/bits';
import { OAM_SIZE } from '../ppu/oam';
import type { Ppu } from '../ppu/ppu';
import { Culprit } from './culprit';

/** Filling OAM and then waiting for one vertical blank is common, and works on consoles. */
const FRAMES_TO_DECAY = 2;
/** Never written, which is another check's business, or reported already. */
const UNTRACKED = 0xff;

/**
 * OAM is dynamic memory that only rendering refreshes. This notices sprites being shown from bytes
 * that sat through whole frames without it. The bytes themselves are left as they are.
 */
export class OamDecay implements Stateful {
  /** The write to PPUMASK that last turned sprites on. */
  readonly culprit = new Culprit();
  /** For each byte, the frames that have ended without rendering since it was refreshed. */
  private readonly ages = new Uint8Array(OAM_SIZE).fill(UNTRACKED);

  noteWrite(address: number): void {
    this.ages[address] = 0;
  }

  endFrame({ renderer, screen }: Ppu, observer: Observer | undefined): void {
    const { ages } = this;
    const masksUsed = renderer.log.masksUsed();
    const wasRefreshed = (masksUsed & Mask.Rendering) !== 0;
    // Games often turn the display on with a palette of one colour, to fade in. Nothing shows then.
    // A palette of zeros is only one that has not been written.
    const isFadedOut = screen.isOneColor && screen.palette[0] !== 0;
    const showsSprites = (masksUsed & Mask.Sprites) !== 0 && !isFadedOut;
    let decayed = 0;
    for (let address = 0; address < OAM_SIZE; address++) {
      if (ages[address] < FRAMES_TO_DECAY) {
        ages[address] = wasRefreshed ? 0 : ages[address] + 1;
      } else if (ages[address] !== UNTRACKED && showsSprites) {
        ages[address] = UNTRACKED;
        decayed++;
      }
    }
    if (decayed > 0) {
      const detail = `Sprites were shown from ${counted(decayed, 'byte')} of OAM that had gone ${FRAMES_TO_DECAY} frames or more with rendering off.`;
      observer?.hazard('oam-decay', detail, this.culprit.location);
    }
  }

  transferState(state: StateStream): void {
    state.array('ages', this.ages);
    state.part('culprit', this.culprit);
  }
}
