/**
 * How long `vblank lsp` takes over an edit, a hover and a completion in a 60,000-line project,
 * through the real protocol, beside the time that asm6f (`VBLANK_ASM6F`) takes to build it.
 * `VBLANK_LINES` and `VBLANK_EDITS` change the project's size and the length of the memory run.
 */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LanguageClient, rangeAt } from '../server/language-client';
import { writeFiles } from '../support/files';
import { ASM6_ENTRY, generateAsm6Project } from './asm6-project';

const EDITED = 'banks/bank0.asm';
/** An even number, so that the first timed edit breaks the source. */
const WARM_UP_EDITS = 20;
const ROUNDS = 30;
const KEYSTROKES = 100;
/** A fast typist. */
const KEYSTROKE_MILLISECONDS = 60;
const MEMORY_EDITS = Number(process.env.VBLANK_EDITS ?? 1000);

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'vblank-bench-')));
const files = generateAsm6Project(Number(process.env.VBLANK_LINES ?? 60_000));
writeFiles(folder, files);
const lines = files[EDITED].split('\n');
const callLine = lines.findIndex(
  (line, index) => index > lines.length / 2 && /jsr Bank/.test(line),
);
const client = new LanguageClient(folder);

async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

function percentile(times, share) {
  return times.toSorted((left, right) => left - right)[Math.floor((times.length - 1) * share)];
}

let isBroken = false;

/** Breaks a call or mends it, so that every edit changes the diagnostics. */
function type() {
  isBroken = !isBroken;
  const end = lines[callLine].length;
  return client.edit(EDITED, isBroken ? 'q' : '', rangeAt(callLine, end, isBroken ? end : end + 1));
}

async function editAndWait() {
  await type();
  const problems = await client.problems(EDITED);
  if (problems.length !== Number(isBroken)) {
    throw new Error(`The edit gave the wrong problems: ${JSON.stringify(problems)}`);
  }
}

async function askAt(method, line, character) {
  const answer = await client.ask(`textDocument/${method}`, EDITED, {
    position: { line, character },
  });
  if (!answer?.contents && !answer?.items?.length) {
    throw new Error(`${method} gave no answer`);
  }
}

/** The peer and the server take turns, so that a busy machine slows both alike. */
async function timeBuilds() {
  const peer = process.env.VBLANK_ASM6F;
  const times = { peer: [], edit: [] };
  for (let round = 0; round < ROUNDS; round++) {
    if (peer) {
      const args = ['-q', ASM6_ENTRY, join(tmpdir(), `vblank-bench-${process.pid}.nes`)];
      times.peer.push(await timed(() => execFileSync(peer, args, { cwd: folder })));
      rmSync(args[2]);
    }
    times.edit.push(await timed(editAndWait));
    await sleep(100);
  }
  return times;
}

async function timeAnswersWhileTyping() {
  const times = { hover: [], completion: [] };
  for (let keystroke = 0; keystroke < KEYSTROKES; keystroke++) {
    const pause = sleep(KEYSTROKE_MILLISECONDS);
    await type();
    times.completion.push(await timed(() => askAt('completion', callLine, 6 + (keystroke % 8))));
    const line = callLine - 4 - (keystroke % 2);
    times.hover.push(
      await timed(() => askAt('hover', keystroke % 3 ? line : callLine, keystroke % 3 ? 3 : 4)),
    );
    await pause;
  }
  return times;
}

function residentMegabytes() {
  const kilobytes = execFileSync('ps', ['-o', 'rss=', '-p', String(client.server.pid)]);
  return Number(kilobytes) / 1024;
}

/** The median of each fifth of the edits, since garbage makes single readings jump. */
async function measureMemory() {
  const fifths = [[], [], [], [], []];
  for (let edit = 0; edit < MEMORY_EDITS; edit++) {
    await editAndWait();
    if (edit % 10 === 0) {
      fifths[Math.floor((edit * 5) / MEMORY_EDITS)].push(residentMegabytes());
    }
  }
  return fifths.map((readings) => percentile(readings, 0.5));
}

try {
  await client.initialize({ rootUri: client.uriOf('') });
  const first = await timed(async () => {
    await client.open(EDITED, 'asm6');
    await client.problems(EDITED);
  });
  for (let edit = 0; edit < WARM_UP_EDITS; edit++) {
    await editAndWait();
  }
  const { peer, edit } = await timeBuilds();
  const { hover, completion } = await timeAnswersWhileTyping();
  const row = (times) => ({
    'median ms': Number(percentile(times, 0.5).toFixed(1)),
    '95th percentile ms': Number(percentile(times, 0.95).toFixed(1)),
    ...(peer.length > 0 && {
      'median / asm6f': Number((percentile(times, 0.5) / percentile(peer, 0.5)).toFixed(3)),
    }),
  });
  console.table({
    ...(peer.length > 0 && { 'asm6f builds': row(peer) }),
    'opening to diagnostics': row([first]),
    'edit to diagnostics': row(edit),
    // An unknown name makes asm6 take one more pass than the saved project needs.
    '  an edit that breaks': row(edit.filter((_, round) => round % 2 === 0)),
    '  an edit that mends': row(edit.filter((_, round) => round % 2 === 1)),
    'hover while typing': row(hover),
    'completion while typing': row(completion),
  });
  if (MEMORY_EDITS > 0 && process.platform !== 'win32') {
    const memory = await measureMemory();
    const readings = memory.map(Math.round).join(', ');
    console.log(`Resident MB in each fifth of ${MEMORY_EDITS} more edits: ${readings}`);
    console.log(`Last fifth / first fifth: ${(memory[4] / memory[0]).toFixed(2)}`);
  }
} finally {
  await client.stop();
  rmSync(folder, { recursive: true });
}
