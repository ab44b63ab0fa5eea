/**
 * Scores the NES on the public test ROMs. VBLANK_ROMS names a folder that holds checkouts of
 * christopherpow/nes-test-roms and 100thCoin/AccuracyCoin. VBLANK_ONLY picks ROMs by a pattern.
 */
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runAccuracyCoin, runNestest, runSuiteRom } from './nes/suites';

const roms = process.env.VBLANK_ROMS;
const only = new RegExp(process.env.VBLANK_ONLY ?? '');

function report(title, passed, total, failures) {
  console.log(`${title}: ${passed} of ${total}`);
  for (const failure of failures) {
    console.log(`  ${failure}`);
    process.exitCode = 1;
  }
}

function arePresent(title, ...paths) {
  const missing = paths.filter((path) => !existsSync(path));
  if (missing.length > 0) {
    console.log(`${title}: not run, for lack of ${missing.join(' and ')}`);
    process.exitCode = 1;
  }
  return missing.length === 0;
}

function listPath(name) {
  return resolve('..', 'shared', 'hardware', name);
}

function scoreSuite(folder) {
  const list = listPath('nes-suites.json');
  if (!arePresent('NES test ROMs', folder, list)) {
    return;
  }
  const entries = JSON.parse(readFileSync(list, 'utf8')).filter(({ path }) => only.test(path));
  const failures = entries.flatMap((entry) => {
    const path = join(folder, entry.path);
    const failure = existsSync(path) ? runSuiteRom(path, entry) : 'missing';
    return failure === undefined ? [] : [`${entry.path}: ${failure}`];
  });
  report('NES test ROMs', entries.length - failures.length, entries.length, failures);
}

function scoreAccuracyCoin(rom) {
  const list = listPath('accuracycoin-tests.json');
  if (only.test(rom) && arePresent('AccuracyCoin', rom, list)) {
    const tests = JSON.parse(readFileSync(list, 'utf8'));
    const failures = runAccuracyCoin(rom, tests);
    report('AccuracyCoin', tests.length - failures.length, tests.length, failures);
  }
}

function scoreNestest(rom, log) {
  if (only.test(rom) && arePresent('nestest.log', rom, log)) {
    const { matched, total, failure } = runNestest(rom, log);
    report('nestest.log lines', matched, total, failure ? [failure] : []);
  }
}

if (roms) {
  const suite = join(roms, 'nes-test-roms');
  scoreNestest(join(suite, 'other', 'nestest.nes'), join(suite, 'other', 'nestest.log'));
  scoreSuite(suite);
  scoreAccuracyCoin(join(roms, 'AccuracyCoin', 'AccuracyCoin.nes'));
} else {
  console.log('NES: set VBLANK_ROMS to a folder that holds nes-test-roms and AccuracyCoin.');
  process.exitCode = 1;
}
