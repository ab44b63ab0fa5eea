/** The Master System from a cold start, in turns with VBLANK_SMS_PEER if that is set. */
import { runRace } from './emulator-race';

/** Both games are in play by frame 1500. */
const presses = [
  ...[200, 400, 600, 800, 1000, 1200, 1400].map((frame) => [frame, '1', 4]),
  [1500, '1', 3000],
  [1600, 'up', 30],
  [1800, 'down', 50],
  [2000, 'up', 30],
  [2200, 'down', 20],
];

await runRace({
  frames: 3600,
  untimedFrames: 0,
  workloads: [
    { title: 'Astro Force', file: 'sms-games/astroforce.sms', presses },
    { title: 'Data Storm', file: 'sms-games/datastorm.sms', presses },
  ],
  otherPresses: presses,
  peerCommand: process.env.VBLANK_SMS_PEER,
});
