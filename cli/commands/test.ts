import { InvalidArgumentError } from 'commander';
import { join } from 'pathe';
import { type LineCounts, toLcov } from '../../debugger/profile/coverage';
import { counted } from '../../hardware/numbers';
import { defineCommand, runCommand, wholeNumber } from '../arguments';
import { checkNotPrecious } from '../build-output';
import { ExitStatus } from '../command';
import { absolutePath, writeByRename } from '../disk';
import { displayPath } from '../report';
import { NO_TESTS } from '../testing/results';
import { type RunnerOptions, runSuite } from '../testing/runner';
import { findSuite } from '../testing/suite';

interface TestOptions extends RunnerOptions {
  readonly lcov?: string;
  readonly json?: boolean;
}

export function run(args: string[]): Promise<ExitStatus> {
  const command = defineCommand('test', "Run the *.test.js files in a game's folder.", [
    'vblank test my-game --coverage',
  ])
    .argument(
      '[program]',
      'a project folder, a vblank.json, a source file, a ROM or one test file',
      '.',
    )
    .option(
      '--name <pattern>',
      'run only the tests whose names match a regular expression',
      pattern,
    )
    .option('--timeout <seconds>', 'how long a test file may take', wholeNumber, 600)
    .option('--update', 'store each screen that a test compares, in place of the old one')
    .option('--coverage', 'count the lines of assembly that run, and write coverage/lcov.info')
    .option('--lcov <file>', 'as --coverage, but write the file here')
    .option('--json', 'print the results as JSON');
  return runCommand(command, args, async () => {
    const options = command.opts<TestOptions>();
    const suite = findSuite(absolutePath(command.processedArgs[0]));
    const lcov = absolutePath(options.lcov ?? join(suite.folder, 'coverage/lcov.info'));
    checkNotPrecious(lcov, undefined);
    const coverage = options.coverage || options.lcov !== undefined;
    const report = await runSuite(suite, { ...options, coverage, quiet: options.json });
    if (options.json) {
      console.log(JSON.stringify(report));
    }
    if (report.coverage) {
      writeCoverage(report.coverage, lcov);
    }
    if (report.passed + report.failed === 0) {
      const reason =
        options.name === undefined
          ? 'tests are *.test.js files that call test()'
          : `no name matches ${options.name}`;
      throw new Error(`no test ran in ${displayPath(suite.folder)}; ${reason}`);
    }
    for (const { file } of report.tests.filter(({ message }) => message === NO_TESTS)) {
      console.error(`${displayPath(file)}: error: ${NO_TESTS}`);
    }
    return report.failed === 0 ? ExitStatus.Success : ExitStatus.Fault;
  });
}

function pattern(text: string): string {
  try {
    return new RegExp(text).source;
  } catch {
    throw new InvalidArgumentError('It is not a valid regular expression.');
  }
}

function writeCoverage(lines: LineCounts, file: string): void {
  const counts = Object.values(lines).flatMap((byLine) => Object.values(byLine));
  const covered = counts.filter((count) => count > 0).length;
  writeByRename(file, toLcov(lines));
  console.error(
    `Covered ${covered} of ${counted(counts.length, 'line')}. Wrote ${displayPath(file)}.`,
  );
}
