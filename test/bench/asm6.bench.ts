/**
 * The assembler's speed and memory on a generated 60,000-line project.
 * VBLANK_ASM6F: the path of a native asm6f, to time beside it.
 * VBLANK_ASM6_ENTRY: the entry file of a real project, to time as well.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'pathe';
import { assembleAsm6 } from '../../assembler/asm6/assemble';
import { ProjectFiles } from '../../assembler/project-files';
import { SourceCache } from '../../assembler/source-cache';
import { disk } from '../../cli/disk';
import { ASM6_ENTRY, generateAsm6Project } from './asm6-project';

const LINES = 60_000;
const ROUNDS = 5;
const SCALING_ROUNDS = 3;
const WARM_UP_ROUNDS = 4;

const { VBLANK_ASM6F: peer, VBLANK_ASM6_ENTRY: realEntry } = process.env;
const scratch = mkdtempSync(join(tmpdir(), 'vblank-bench-'));
const cli = [process.execPath, resolve('dist/cli.js'), 'asm6f'];

function writeProject(lineCount) {
  const folder = join(scratch, String(lineCount));
  for (const [name, text] of Object.entries(generateAsm6Project(lineCount))) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return join(folder, ASM6_ENTRY);
}

/** Milliseconds of CPU, on all threads: other work on the machine disturbs that least. */
function cpuTime(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The same for a command, by way of the shell's `time`. */
function commandTime(command, entry, output) {
  const script = 'TIMEFORMAT="%3U %3S"; time "$@" 2>/dev/null';
  const args = ['-c', script, 'bash', ...command, '-q', basename(entry), join(scratch, output)];
  const { status, stderr } = spawnSync('bash', args, { cwd: dirname(entry), encoding: 'utf8' });
  if (status !== 0) {
    throw new Error(`${command.join(' ')} could not build ${entry}`);
  }
  const [user, system] = stderr.trim().split(' ').map(Number);
  return (user + system) * 1000;
}

/** Each call is a build after a keystroke: every file is read again, and the entry has changed. */
function rebuilder(entry, warmUpRounds) {
  const cache = new SourceCache();
  let edits = 0;
  const read = (path) =>
    path === entry
      ? Buffer.concat([disk.read(path), Buffer.from(`\n; edit ${edits++}`)])
      : disk.read(path);
  const files = { read, list: (folder) => disk.list(folder) };
  const request = {
    dialect: 'asm6f',
    sources: [entry],
    workingDirectory: dirname(entry),
    includePaths: [],
    defines: {},
    cache,
  };
  const rebuild = () => assembleAsm6({ ...request, files: new ProjectFiles(files) });
  for (let round = 0; round < warmUpRounds; round++) {
    rebuild();
  }
  return rebuild;
}

/** Runs the measures in turns, and gives the median of each. */
function medians(count, measures) {
  const rounds = Array.from({ length: count }, () => measures.map((measure) => measure()));
  return measures.map(
    (_, index) =>
      rounds.map((round) => round[index]).sort((left, right) => left - right)[count >> 1],
  );
}

function print(title, figure, note = '') {
  console.log(`${title.padEnd(34)}${figure.padStart(9)}  ${note}`);
}

function compare(title, entry) {
  const rebuild = rebuilder(entry, WARM_UP_ROUNDS);
  const lines = rebuild().files.reduce((sum, file) => sum + file.lineCount, 0);
  const [warm, cold, native] = medians(ROUNDS, [
    () => cpuTime(rebuild),
    () => commandTime(cli, entry, 'ours.bin'),
    () => (peer ? commandTime([resolve(peer)], entry, 'native.bin') : Number.NaN),
  ]);
  const ratio = (time, target) =>
    peer ? `${(time / native).toFixed(2)} x native (target ${target})` : '';
  console.log(`${title}, ${lines} lines`);
  print('  rebuild in a warm process', `${warm.toFixed(0)} ms`, ratio(warm, 1));
  print('  cold command', `${cold.toFixed(0)} ms`, ratio(cold, 3));
  if (peer) {
    const [ours, theirs] = ['ours.bin', 'native.bin'].map((name) =>
      readFileSync(join(scratch, name)),
    );
    print(
      '  native asm6f',
      `${native.toFixed(0)} ms`,
      ours.equals(theirs) ? 'same bytes' : 'OTHER BYTES',
    );
    process.exitCode ||= ours.equals(theirs) ? 0 : 1;
  }
}

function peakMegabytes(entry) {
  const probe = join(scratch, 'probe.cjs');
  writeFileSync(probe, "process.on('exit', () => console.log(process.resourceUsage().maxRSS));");
  const args = [
    '--require',
    probe,
    ...cli.slice(1),
    '-q',
    basename(entry),
    join(scratch, 'ours.bin'),
  ];
  return Number(spawnSync(cli[0], args, { cwd: dirname(entry), encoding: 'utf8' }).stdout) / 1024;
}

try {
  if (!existsSync(cli[1])) {
    throw new Error('run npm run build first');
  }
  const entry = writeProject(LINES);
  const megabytes = peakMegabytes(entry);
  compare('Generated project', entry);
  print('  peak memory of the command', `${megabytes.toFixed(0)} MB`, '(target 300)');
  if (realEntry) {
    compare(basename(realEntry), resolve(realEntry));
  }
  const [small, large] = [rebuilder(entry, 1), rebuilder(writeProject(LINES * 10), 1)];
  // Ten small builds in a row pay for their garbage, as one large build does.
  const tenSmall = () => Array.from({ length: 10 }, () => small().rom.length);
  const [smallTime, largeTime] = medians(SCALING_ROUNDS, [
    () => cpuTime(tenSmall) / 10,
    () => cpuTime(large),
  ]);
  print('Ten times the source, warm', `${(largeTime / smallTime).toFixed(1)} x`, '(target 12)');
  if (!peer) {
    console.log('Set VBLANK_ASM6F to a native asm6f to compare with it.');
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
