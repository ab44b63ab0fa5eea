/**
 * Times z80asm on a generated project, beside the original if VBLANK_Z80ASM gives its path.
 * Times are CPU time, the best of several rounds taken in turns.
 */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'pathe';
import { MemoryFileSystem } from '../../assembler/file-system';
import { SourceCache } from '../../assembler/source-cache';
import { assembleZ80 } from '../../assembler/z80asm/assemble';
import { generateZ80Project } from './z80asm-project';

const LINES = 60_000;
const ROUNDS = 5;
const WARM_UP_BUILDS = 5;

function cpuMilliseconds(action: () => void): number {
  const before = process.cpuUsage();
  action();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function modulesOf(project: Record<string, string>): string[] {
  return Object.keys(project).filter((name) => name.endsWith('.asm'));
}

/** Builds the whole `Assembly`. `edit` changes one module first, and `fresh` forgets every file. */
function builderOf(project: Record<string, string>) {
  const files = new MemoryFileSystem(
    Object.fromEntries(Object.entries(project).map(([name, text]) => [`/${name}`, text])),
  );
  const sources = modulesOf(project).map((name) => `/${name}`);
  const kept = new SourceCache();
  let edits = 0;
  const build = (cache: SourceCache) => {
    const request = { sources, workingDirectory: '/', includePaths: [], defines: {}, files, cache };
    const { diagnostics } = assembleZ80({ dialect: 'z80asm', ...request });
    if (diagnostics.length > 0) {
      throw new Error(`The project should build cleanly: ${diagnostics[0].message}`);
    }
  };
  return {
    edit() {
      files.write('/bank0.asm', `${project['bank0.asm']}; edit ${edits++}\n`);
      return cpuMilliseconds(() => build(kept));
    },
    fresh: () => cpuMilliseconds(() => build(new SourceCache())),
  };
}

/** The shell's `times` gives the CPU time of a child, which Node does not. */
function commandMilliseconds(command: string[], folder: string): number {
  const run = spawnSync('bash', ['-c', '"$@" && times', 'bash', ...command], {
    cwd: folder,
    encoding: 'utf8',
  });
  if (run.status !== 0) {
    throw new Error(`${command[0]} failed: ${run.stderr}`);
  }
  const times = [...run.stdout.matchAll(/(\d+)m([\d.,]+)s/g)].slice(-2);
  return times.reduce(
    (total, [, minutes, seconds]) =>
      total + (Number(minutes) * 60 + Number(seconds.replace(',', '.'))) * 1000,
    0,
  );
}

function peakMegabytes(args: string[], folder: string): number {
  const report =
    'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';
  const run = spawnSync(process.execPath, ['--import', report, ...args], {
    cwd: folder,
    encoding: 'utf8',
  });
  return Number(run.stdout) / 1024;
}

function outputOf(folder: string, prefix: string): Buffer {
  const names = readdirSync(folder).filter(
    (name) => name.startsWith(prefix) && name.endsWith('.bin'),
  );
  return Buffer.concat(names.sort().map((name) => readFileSync(join(folder, name))));
}

const project = generateZ80Project(LINES);
const folder = mkdtempSync(join(tmpdir(), 'vblank-bench-'));
Object.entries(project).forEach(([name, text]) => writeFileSync(join(folder, name), text));
const original = process.env.VBLANK_Z80ASM;
const ourArgs = [resolve('dist/cli.js'), 'z80asm', '-b', '-oours.bin', ...modulesOf(project)];
const usual = builderOf(project);
const tenfold = builderOf(generateZ80Project(LINES * 10));
const measures: Record<string, () => number> = {
  rebuild: () => usual.edit(),
  fresh: () => usual.fresh(),
  cold: () => commandMilliseconds([process.execPath, ...ourArgs], folder),
  original: () =>
    original
      ? commandMilliseconds([original, '-b', '-otheirs.bin', ...modulesOf(project)], folder)
      : NaN,
};

for (let build = 0; build < WARM_UP_BUILDS; build++) {
  usual.edit();
}
const best: Record<string, number> = {};
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, measure] of Object.entries(measures)) {
    best[name] = Math.min(best[name] ?? Infinity, measure());
  }
}
// Both sides do the same amount of work, so that each pays for its share of garbage collection.
const tenBuilds = () =>
  Array.from({ length: 10 }, () => usual.fresh()).reduce((sum, time) => sum + time);
const growth =
  Math.min(tenfold.fresh(), tenfold.fresh()) / (Math.min(tenBuilds(), tenBuilds()) / 10);
const megabytes = peakMegabytes(ourArgs, folder);
if (original && !outputOf(folder, 'ours').equals(outputOf(folder, 'theirs'))) {
  throw new Error("The output differs from the original's.");
}
rmSync(folder, { recursive: true });

const lineCount = Object.values(project).join('').split('\n').length;
const row = (title: string, time: number, target = '') => {
  const ratio = original ? `${(time / best.original).toFixed(2)} of the original's${target}` : '';
  console.log(`${title.padEnd(34)}${time.toFixed(0).padStart(6)} ms  ${ratio}`);
};
console.log(`z80asm, ${lineCount} lines in ${modulesOf(project).length} modules`);
if (original) {
  row('z88dk-z80asm', best.original);
}
row('Warm, after an edit', best.rebuild, ' (target 1)');
row('Warm, every file read again', best.fresh);
row('Cold command', best.cold, ' (target 3)');
console.log(`Ten times the source takes ${growth.toFixed(1)} times the time (target 12)`);
console.log(`The command's memory peaks at ${megabytes.toFixed(0)} MB (target 300)`);
