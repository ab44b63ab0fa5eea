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
  { title: 'Codemaster', file: 'Codemaster-NES-homebrew/Game/ROM/CodeMaster_Main.nes' },
  { title: 'ny2011', file: 'nes-test-roms/ny2011/ny2011.nes' },
  { title: 'Blade Buster', file: 'nes-test-roms/other/BladeBuster.nes', buttonsAt: playShooter },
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

/** An observer that does what a debugger must for breakpoints that never hit. */
function startObserved(path, skipsIdleLoops) {
  const nes = new Nes(readFileSync(path));
  const breakpoints = new Uint8Array(0x10000);
  const touch = (address) => breakpoints[address] !== 0 && nes.requestStop();
  const ignore = () => {};
  nes.observe({
    instruction: (address) => breakpoints[address] !== 0,
    repeat: skipsIdleLoops ? () => true : undefined,
    read: touch,
    write: touch,
    interrupt: ignore,
    event: ignore,
    hazard: ignore,
  });
  const bitOf = (name) => 1 << consoleButtons.nes.indexOf(name);
  return (buttons) => {
    const mask = buttons.reduce((bits, name) => bits | bitOf(name), 0);
    nes.hold(1, mask);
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

/** The best frames per CPU-second of each console, which take turns. */
async function race({ path, buttonsAt }, starters) {
  const best = starters.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    const consoles = await Promise.all(starters.map(async (start) => start(path)));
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
    seconds.forEach((each, index) => (best[index] = Math.max(best[index], TIMED_FRAMES / each)));
  }
  return best;
}

function findWorkloads() {
  const named = process.argv.slice(2);
  if (named.length > 0) {
    return named.map((path) => ({ title: basename(path), path, buttonsAt: playShooter }));
  }
  return workloads.flatMap(({ title, file, buttonsAt = pressNothing }) => {
    const path = join(process.env.VBLANK_ROMS ?? '', file);
    if (!existsSync(path)) {
      console.log(`${title}: skipped, for lack of ${file} in the folder that VBLANK_ROMS names.`);
      return [];
    }
    return [{ title, path, buttonsAt }];
  });
}

function ratio(speed, base) {
  return Number((speed / base).toFixed(2));
}

const found = findWorkloads();
const rows = {};
for (const workload of found) {
  const [ours, jsnes] = await race(workload, [startLibrary, startJsnes]);
  rows[workload.title] = {
    'VBlank, frames/s': Math.round(ours),
    'jsnes, frames/s': Math.round(jsnes),
    'VBlank / jsnes': ratio(ours, jsnes),
  };
}
// Observers come last, since the engine compiles the core differently once it has met one.
for (const workload of found) {
  const observed = [true, false].map((skips) => (path) => startObserved(path, skips));
  const [bare, skipping, hearingAll] = await race(workload, [startLibrary, ...observed]);
  rows[workload.title]['observed / bare'] = ratio(skipping, bare);
  rows[workload.title]['same, no idle skip'] = ratio(hearingAll, bare);
}
console.table(rows);
