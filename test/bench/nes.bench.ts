/**
 * Frames per CPU-second through the library, with the picture and sound taken on each frame, in
 * turns with jsnes. VBLANK_ROMS names the folder of ROMs; other ROMs can be given as arguments.
 */
import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Controller, NES } from 'jsnes';
import { open } from '../../cli/library/index';
import { Nes } from '../../emulator/nes/nes';
import { toRgba } from '../../emulator/picture';
import { consoleButtons } from '../../hardware/console';

const WARM_UP_FRAMES = 600;
const TIMED_FRAMES = 1200;
const FRAMES_PER_TURN = 100;
const ROUNDS = Number(process.env.VBLANK_ROUNDS ?? 3);

function pressNothing() {
  return [];
}

function playShooter(frame) {
  if (frame >= 400) {
    return ['a', frame & 0x40 ? 'left' : 'right'];
  }
  return frame >= 300 && frame < 305 ? ['start'] : [];
}

const workloads = [
  ['Codemaster', 'Codemaster-NES-homebrew/Game/ROM/CodeMaster_Main.nes', pressNothing],
  ['ny2011', 'nes-test-roms/ny2011/ny2011.nes', pressNothing],
  ['Blade Buster', 'nes-test-roms/other/BladeBuster.nes', playShooter],
];

/** Each of these starts a console, and gives a function that runs one frame. */
async function startLibrary(path) {
  const game = await open(path);
  return (buttons) => {
    game.hold(buttons);
    game.run(1);
    game.screen();
    game.sound();
  };
}

function startObserved(path) {
  const nes = new Nes(readFileSync(path));
  const breakpoints = new Uint8Array(0x10000);
  const touch = (address) => void (breakpoints[address] !== 0 && nes.requestStop());
  const ignore = () => {};
  nes.observe({
    instruction: (address) => breakpoints[address] !== 0,
    read: touch,
    write: touch,
    interrupt: ignore,
    event: ignore,
    hazard: ignore,
  });
  return (buttons) => {
    nes.hold(
      1,
      buttons.reduce((mask, name) => mask | (1 << consoleButtons.nes.indexOf(name)), 0),
    );
    nes.run();
    toRgba(nes.picture());
    nes.sound().slice();
  };
}

function startJsnes(path) {
  const samples = new Float32Array(1024);
  let count = 0;
  const nes = new NES({
    sampleRate: 48_000,
    onFrame: () => (count = 0),
    onAudioSample: (left) => (samples[count++ & 1023] = left),
  });
  nes.loadROM(readFileSync(path));
  return (buttons) => {
    for (const name of consoleButtons.nes) {
      const button = Controller[`BUTTON_${name.toUpperCase()}`];
      nes[buttons.includes(name) ? 'buttonDown' : 'buttonUp'](1, button);
    }
    nes.frame();
  };
}

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function measureRound(path, buttonsAt) {
  const consoles = [await startLibrary(path), startObserved(path), startJsnes(path)];
  const seconds = consoles.map(() => 0);
  for (let first = 0; first < WARM_UP_FRAMES + TIMED_FRAMES; first += FRAMES_PER_TURN) {
    consoles.forEach((runFrame, index) => {
      const start = cpuSeconds();
      for (let frame = first; frame < first + FRAMES_PER_TURN; frame++) {
        runFrame(buttonsAt(frame));
      }
      seconds[index] += first < WARM_UP_FRAMES ? 0 : cpuSeconds() - start;
    });
  }
  return seconds.map((each) => TIMED_FRAMES / each);
}

const named = process.argv.slice(2).map((path) => [basename(path), path, playShooter]);
const inFolder = workloads.map(([title, path, play]) => [
  title,
  join(process.env.VBLANK_ROMS ?? '', path),
  play,
]);
const rows = {};
for (const [title, path, buttonsAt] of named.length > 0 ? named : inFolder) {
  if (!existsSync(path)) {
    console.log(`${title}: skipped, for lack of ${path} (set VBLANK_ROMS).`);
    continue;
  }
  let best = [0, 0, 0];
  for (let round = 0; round < ROUNDS; round++) {
    best = (await measureRound(path, buttonsAt)).map((speed, index) =>
      Math.max(speed, best[index]),
    );
  }
  const [ours, observed, jsnes] = best;
  rows[title] = {
    'VBlank, frames/s': Math.round(ours),
    'jsnes, frames/s': Math.round(jsnes),
    'VBlank / jsnes': Number((ours / jsnes).toFixed(2)),
    'observed / bare': Number((observed / ours).toFixed(2)),
  };
}
console.table(rows);
