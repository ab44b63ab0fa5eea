/**
 * Master System frames per CPU-second through the library, with the picture and sound taken on each
 * frame, in turns with a peer. VBLANK_ROMS names the folder of ROMs; others can be given as
 * arguments. VBLANK_SMS_PEER is the peer's command: docs/master-system.md says how it is called.
 */
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { open } from '../../cli/library/index';
import { MasterSystem } from '../../emulator/sms/master-system';
import { consoleButtons } from '../../hardware/console';

const FRAMES = 3600;
const ROUNDS = Number(process.env.VBLANK_ROUNDS ?? 3);

/** The first frame, the button and the frames it is held. Both games are in play by frame 1500. */
const presses = [
  ...[200, 400, 600, 800, 1000, 1200, 1400].map((frame) => [frame, '1', 4]),
  [1500, '1', 3000],
  [1600, 'up', 30],
  [1800, 'down', 50],
  [2000, 'up', 30],
  [2200, 'down', 20],
];

const heldByFrame = Array.from({ length: FRAMES }, (_, index) =>
  presses
    .filter(([first, , length]) => index + 1 >= first && index + 1 < first + length)
    .map(([, button]) => button),
);

function speedOf(runFrame) {
  const start = process.cpuUsage();
  heldByFrame.forEach(runFrame);
  const { user, system } = process.cpuUsage(start);
  return (FRAMES * 1e6) / (user + system);
}

async function librarySpeed(path) {
  const game = await open(path);
  return speedOf((buttons) => {
    game.hold(buttons);
    game.run(1);
    game.screen();
    game.sound();
  });
}

function coreSpeed(path, observer) {
  const machine = new MasterSystem(readFileSync(path));
  machine.observe(observer);
  return speedOf((buttons) => {
    const bits = buttons.map((name) => 1 << consoleButtons.sms.indexOf(name));
    machine.hold(1, bits[0] | bits[1]);
    machine.run();
  });
}

/** Looks up every instruction and access in a table of breakpoints, as a debugger must. */
function lightObserver() {
  const breakpoints = new Uint8Array(0x10000);
  let hits = 0;
  const touch = (address) => (hits += breakpoints[address]);
  const ignore = () => {};
  return {
    instruction: (address) => breakpoints[address] !== 0,
    read: touch,
    write: touch,
    repeat: () => hits === 0,
    interrupt: ignore,
    event: ignore,
    hazard: ignore,
  };
}

/** In a process of its own, so that the first run pays for compiling the emulator. */
async function measureHere(path) {
  const first = await librarySpeed(path);
  const again = await librarySpeed(path);
  const bare = coreSpeed(path, undefined);
  return { first, again, bare, observed: coreSpeed(path, lightObserver()) };
}

function lastLineOf(command, args) {
  return JSON.parse(execFileSync(command, args, { encoding: 'utf8' }).trim().split('\n').at(-1));
}

function peerSpeed(path) {
  const [command, ...args] = process.env.VBLANK_SMS_PEER?.split(' ') ?? [];
  const input = presses.map(([frame, name, held]) => `${frame}:${name[0].toUpperCase()}:${held}`);
  return command ? lastLineOf(command, [...args, path, `${FRAMES}`, '-i', input.join()]).fps : NaN;
}

function measure(path) {
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ...lastLineOf(process.execPath, [process.argv[1], '--here', path]),
    peer: peerSpeed(path),
  }));
  const median = (figure) => rounds.map(figure).sort((a, b) => a - b)[ROUNDS >> 1];
  const ratio = (top, bottom) => Number(median((round) => round[top] / round[bottom]).toFixed(2));
  return {
    'first run, frames/s': Math.round(median(({ first }) => first)),
    'second run': Math.round(median(({ again }) => again)),
    peer: Math.round(median(({ peer }) => peer)),
    'first / peer': ratio('first', 'peer'),
    'second / peer': ratio('again', 'peer'),
    'observed / bare core': ratio('observed', 'bare'),
  };
}

const args = process.argv.slice(2);
if (args[0] === '--here') {
  console.log(JSON.stringify(await measureHere(args[1])));
} else {
  const games = ['astroforce.sms', 'datastorm.sms'];
  const inFolder = games.map((name) => join(process.env.VBLANK_ROMS ?? '', 'sms-games', name));
  const rows = {};
  for (const path of args.length > 0 ? args : inFolder) {
    if (existsSync(path)) {
      rows[basename(path)] = measure(path);
    } else {
      console.log(`${basename(path)}: skipped, for lack of ${path} (set VBLANK_ROMS).`);
    }
  }
  console.table(rows);
  if (!process.env.VBLANK_SMS_PEER) {
    console.log('Set VBLANK_SMS_PEER to compare with another emulator.');
  }
}
