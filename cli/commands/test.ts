import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { pathToFileURL } from 'node:url';
import { InvalidArgumentError } from 'commander';
import { dirname, join } from 'pathe';
import { isConfigFile } from '../../assembler/project/config';
import { foldersBelow } from '../../assembler/project/find-projects';
import { isInside } from '../../assembler/project/project';
import { Survey } from '../../assembler/project/survey';
import { type LineCounts, toLcov } from '../../debugger/profile/coverage';
import { counted } from '../../hardware/numbers';
import { defineCommand, runCommand, wholeNumber } from '../arguments';
import { ExitStatus } from '../command';
import { absolutePath, disk, writeByRename } from '../disk';
import { loadProgram } from '../load-program';
import { displayPath, standardErrorStyle } from '../report';
import { collectCoverage, COVERAGE_VARIABLE } from '../testing/coverage-files';
import { isTestFile, type TestReport, type TestResult } from '../testing/results';

interface TestOptions {
  name?: string;
  timeout: number;
  update?: boolean;
  coverage?: boolean;
  lcov?: string;
  json?: boolean;
}

interface Suite {
  readonly program: string;
  readonly folder: string;
  readonly files: readonly string[];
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
    const report = await runSuite(suite, options);
    if (options.json) {
      console.log(JSON.stringify(report));
    }
    if (report.coverage) {
      writeCoverage(report.coverage, options.lcov ?? join(suite.folder, 'coverage/lcov.info'));
    }
    if (report.passed + report.failed === 0) {
      throw new Error(
        `no test ran in ${displayPath(suite.folder)}; tests are *.test.js files that call test()`,
      );
    }
    const emptyFiles = report.tests.filter(
      ({ path, message }) => path.length === 0 && message?.startsWith('no test'),
    );
    emptyFiles.forEach(({ file, message }) =>
      console.error(`${displayPath(file)}: error: ${message}`),
    );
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

/** It builds the game too, so that a mistake in it is shown once rather than by every test. */
function findSuite(path: string): Suite {
  const program = loadProgram(path, standardErrorStyle());
  const survey = new Survey(disk);
  const own = program.build?.project.folder ?? dirname(program.path);
  const folder = survey.list(path) && isInside(path, own) ? path : own;
  const namesIn = (parent: string): string[] => (survey.list(parent) ?? []).map(({ name }) => name);
  const folders = foldersBelow(folder, survey);
  const otherProjects = folders.filter(
    (other) => other !== own && other !== folder && namesIn(other).some(isConfigFile),
  );
  const files = folders
    .flatMap((parent) =>
      namesIn(parent)
        .filter(isTestFile)
        .map((name) => join(parent, name)),
    )
    .filter((file) => !otherProjects.some((other) => isInside(other, file)));
  return { program: program.path, folder, files: isTestFile(path) ? [path] : files };
}

async function runSuite(suite: Suite, options: TestOptions): Promise<TestReport> {
  const scratch = mkdtempSync(join(tmpdir(), 'vblank-test-'));
  try {
    const coverageFolder = options.coverage || options.lcov ? join(scratch, 'coverage') : undefined;
    mkdirSync(coverageFolder ?? scratch, { recursive: true });
    const tests =
      suite.files.length === 0
        ? []
        : await runNode(suite, options, join(scratch, 'results.json'), coverageFolder);
    const count = (status: TestResult['status']): number =>
      tests.filter((test) => test.status === status).length;
    const coverage = coverageFolder === undefined ? undefined : collectCoverage(coverageFolder);
    return {
      passed: count('passed'),
      failed: count('failed'),
      skipped: count('skipped'),
      tests,
      coverage,
    };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function runNode(
  { program, folder, files }: Suite,
  { name, timeout, update, json }: TestOptions,
  resultsFile: string,
  coverageFolder: string | undefined,
): Promise<TestResult[]> {
  const bundled = (file: string): string => join(__dirname, '..', file);
  const args = [
    // With no package.json to say so, a test that uses `import` must be recognised as a module.
    '--experimental-detect-module',
    '--no-warnings',
    `--import=${pathToFileURL(bundled('test-setup.js')).href}`,
    '--test',
    `--test-timeout=${timeout * 1000}`,
    ...(name === undefined ? [] : [`--test-name-pattern=${name}`]),
    ...(json ? [] : ['--test-reporter=spec', '--test-reporter-destination=stdout']),
    `--test-reporter=${pathToFileURL(bundled('test-reporter.js')).href}`,
    `--test-reporter-destination=${resultsFile}`,
    ...files,
  ];
  const env = {
    ...process.env,
    // It is set when this command is itself run by a test, and would silence the reporters.
    NODE_TEST_CONTEXT: undefined,
    VBLANK_PROGRAM: program,
    VBLANK_UPDATE_SCREENS: update ? '1' : undefined,
    [COVERAGE_VARIABLE]: coverageFolder,
  };
  const runner = spawn(process.execPath, args, { cwd: folder, env, stdio: 'inherit' });
  process.once('SIGTERM', () => runner.kill());
  await once(runner, 'exit');
  try {
    return JSON.parse(readFileSync(resultsFile, 'utf8'));
  } catch {
    throw new Error('the test runner stopped before it had finished; it needs Node 20.11 or later');
  }
}

function writeCoverage(lines: LineCounts, file: string): void {
  const counts = Object.values(lines).flatMap((byLine) => Object.values(byLine));
  const covered = counts.filter((count) => count > 0).length;
  writeByRename(absolutePath(file), toLcov(lines));
  console.error(
    `Covered ${covered} of ${counted(counts.length, 'line')}. Wrote ${displayPath(absolutePath(file))}.`,
  );
}
