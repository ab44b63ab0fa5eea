/**
 * What the debugger costs beside the bare core: its speed with history and 50 breakpoints, a step
 * back, and its memory over an hour of play (VBLANK_MINUTES changes that). It measures the samples,
 * or the programs given as arguments, each in a process of its own as a debug session would be.
 */
import { execFileSync } from 'node:child_process';
import { basename } from 'node:path';
import { loadProgram, startMachine } from '../../cli/load-program';
import { Checks } from '../../debugger/checks/checks';
import { Engine } from '../../debugger/engine';
import { Profiler } from '../../debugger/profile/profiler';
import { Tracer } from '../../debugger/trace/tracer';
import { consoleButtons } from '../../hardware/console';
import { memoryOf } from '../../hardware/memory';

const MINUTES = Number(process.env.VBLANK_MINUTES ?? 60);
const WARM_UP_FRAMES = 1200;
const TIMED_FRAMES = 2400;
const FRAMES_PER_TURN = 60;
const STEPS_BACK = 20;
const setups = ['history', 'history, checks and profiler'];

/** Starts the game, and then keeps pressing things. */
function buttonsAt(console, frame) {
  const [start, fire] = console === 'nes' ? ['start', 'a'] : ['1', '1'];
  const moves = ['up', fire, 'right', fire, 'down', fire, 'left'];
  const button = frame % 320 < 16 && frame < 700 ? start : moves[(frame >> 4) % moves.length];
  return frame & 8 ? 1 << consoleButtons[console].indexOf(button) : 0;
}

function cpuSeconds(action) {
  const start = process.cpuUsage();
  action();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

function finish(activity) {
  while (!activity.next().done) {
    // Flat out, with no pacing.
  }
}

/** 40 on code that is never come to; 5 on code run in each frame and 5 on data, whose conditions fail. */
function quietBreakpoints(program) {
  const machine = startMachine(program, {});
  const runs = new Map();

  const survey = () => ({
    instruction: (address, place) =>
      runs.set(place, { address, count: (runs.get(place)?.count ?? 0) + 1 }),
  });
  const tracer = new Tracer(machine, undefined, [survey]);
  const frames = 900;
  for (let frame = 0; frame < frames; frame++) {
    machine.hold(1, buttonsAt(program.console, frame));
    tracer.run();
  }
  const ran = [...runs].filter(([place]) => memoryOf(place) === 'rom');
  const eachFrame = ran.filter(([, { count }]) => count > frames / 2 && count < frames * 2);
  // The second byte of an instruction lies among the running code, and is never run itself.
  const unreached = ran.filter(([place]) => !runs.has(place + 1) && runs.has(place + 2));
  const spread = (items, count) =>
    Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);

  const requests = [
    ...spread(unreached, 40).map(([place, { address }]) => ({
      target: { kind: 'instruction', address: address + 1, place: place + 1 },
    })),
    ...spread(eachFrame, 5).map(([place, { address }]) => ({
      target: { kind: 'instruction', address, place },
      condition: 'cpu.a == 256',
    })),
    ...[0x100, 0x3f0, 0x5f0, 0x6f0, 0x7f0].map((offset) => ({
      target: { kind: 'data', subject: `ram:${offset}`, access: 'access' },
      condition: 'cpu.a == 256',
    })),
  ];
  return new Map(requests.map((request, index) => [index, request]));
}

function megabytes() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return Math.round((heapUsed + arrayBuffers) / 1e6);
}

function measure(path, requests, isProbed) {
  const program = loadProgram(path);
  const bare = startMachine(program, {});
  const probes = [(trace) => new Checks(trace, program.rom), (trace) => new Profiler(trace)];
  const engine = new Engine(startMachine(program, {}), program.build, {
    historyMinutes: 5,
    probes: isProbed ? probes : [],
  });
  const bound = engine.breakpoints.set(requests).filter(({ problem }) => problem === undefined);
  if (bound.length !== 50) {
    throw new Error(`only ${bound.length} breakpoints were bound`);
  }
  const { tracer, timeline } = engine;
  const playBare = (frames) => {
    for (const end = bare.frame + frames; bare.frame < end; bare.run()) {
      bare.hold(1, buttonsAt(program.console, bare.frame));
    }
  };
  const playDebugged = (frames) => {
    const playing = engine.resume();
    for (const end = tracer.frame + frames; tracer.frame < end;) {
      engine.pads.hold(1, buttonsAt(program.console, tracer.frame), true);
      if (playing.next().done) {
        throw new Error('a breakpoint was hit');
      }
    }
  };

  const seconds = { bare: 0, debugged: 0 };
  for (let frame = 0; frame < WARM_UP_FRAMES + TIMED_FRAMES; frame += FRAMES_PER_TURN) {
    const weight = frame < WARM_UP_FRAMES ? 0 : 1;
    seconds.bare += weight * cpuSeconds(() => playBare(FRAMES_PER_TURN));
    seconds.debugged += weight * cpuSeconds(() => playDebugged(FRAMES_PER_TURN));
  }
  const row = {
    'bare frames/s': Math.round(TIMED_FRAMES / seconds.bare),
    'debugged / bare': Number((seconds.bare / seconds.debugged).toFixed(2)),
  };

  // One long run is enough, and a session has the probes too.
  const length = isProbed ? MINUTES : 1;
  for (const minutes of length > 10 ? [10, length] : [length]) {
    playDebugged(Math.round(minutes * 60 * bare.description.framesPerSecond) - tracer.frame);
    row[`MB at ${minutes} min`] = megabytes();
  }
  const { first, last } = timeline.checkpoints;
  row['minutes kept'] = Number(
    ((last.frame - first.frame) / 60 / bare.description.framesPerSecond).toFixed(1),
  );

  // Each starts cold, from a moment of its own. Those just short of a checkpoint are the worst.
  const costs = { worst: 0, bare: 0 };
  for (let step = 1; step <= STEPS_BACK; step++) {
    const frame = first.frame + Math.floor(((last.frame - first.frame) * step) / STEPS_BACK);

    const checkpoint = timeline.checkpoints.latestUpTo('frame', frame);
    timeline.restore(timeline.checkpoints.latestUpTo('time', checkpoint.time - 1));
    while (tracer.frame < checkpoint.frame - 1) {
      timeline.advance();
    }
    timeline.advance(checkpoint.time - 1000);
    costs.worst += cpuSeconds(() => finish(engine.stepBack('line')));
    costs.bare += cpuSeconds(() => playBare(60));
  }
  row['step back, in bare frames'] = Math.round((60 * costs.worst) / costs.bare);
  return row;
}

function inChild(...args) {
  return JSON.parse(
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], ...args], {
      encoding: 'utf8',
    }),
  );
}

const [option, path, requests, setup] = process.argv.slice(2);
if (option === '--one') {
  console.log(JSON.stringify(measure(path, new Map(JSON.parse(requests)), setup !== setups[0])));
} else {
  for (const program of option ? process.argv.slice(2) : ['samples/codemaster', 'samples/segle']) {
    const quiet = JSON.stringify([...quietBreakpoints(loadProgram(program))]);
    for (const name of setups) {
      const row = Object.entries(inChild('--one', program, quiet, name));
      console.log(`${basename(program)}, with ${name}`);
      row.forEach(([title, figure]) => console.log(`  ${title.padEnd(28)}${String(figure)}`));
    }
  }
}
