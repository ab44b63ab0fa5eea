import { spawnSync } from 'node:child_process';
import { join } from 'pathe';
import { findProgram } from '../../assembler/project/find-program';
import { foldersBelow } from '../../assembler/project/find-projects';
import { projectFile } from '../../assembler/project/project';
import { Survey } from '../../assembler/project/survey';
import { defineCommand, runCommand, UsageError } from '../arguments';
import { ExitStatus } from '../command';
import { absolutePath, disk } from '../disk';
import { displayPath } from '../report';

export function run(args: string[]): Promise<ExitStatus> {
  const command = defineCommand('test', "Run the *.test.js files in a game's folder.", [
    'vblank test my-game',
  ]).argument('[program]', 'a project folder, a vblank.json, a source file or a test file', '.');
  return runCommand(command, args, () => {
    const path = absolutePath(command.processedArgs[0]);
    const program = findProgram(path, disk);
    if (program.kind === 'rom') {
      throw new UsageError('tests belong to a project, not to a ROM');
    }
    const { folder } = program.project;
    const files = isTestFile(path) ? [path] : testFilesIn(folder);
    if (files.length === 0) {
      throw new Error(`there is no *.test.js file in ${displayPath(folder)}`);
    }
    const setup = join(__dirname, '..', 'test-setup.js');
    const runner = [
      '--experimental-detect-module',
      '--no-warnings',
      '--require',
      setup,
      '--test',
      '--test-reporter=spec',
    ];
    const env = { ...process.env, VBLANK_PROGRAM: projectFile(program.project) };
    const { status } = spawnSync(process.execPath, [...runner, ...files], {
      cwd: folder,
      env,
      stdio: 'inherit',
    });
    return status === 0 ? ExitStatus.Success : ExitStatus.Fault;
  });
}

function isTestFile(name: string): boolean {
  return /\.test\.[cm]?js$/.test(name);
}

function testFilesIn(root: string): string[] {
  const survey = new Survey(disk);
  return foldersBelow(root, survey).flatMap((folder) =>
    (survey.list(folder) ?? [])
      .filter(({ name }) => isTestFile(name))
      .map(({ name }) => join(folder, name)),
  );
}
