import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'pathe';
import { beforeEach, expect, test, vi } from 'vitest';
import { writeFiles } from '../../support/files';
import { starterProject } from '../../support/starters';
import { debug, window } from '../vscode-stand-in';
import { openExplorer } from './explorer';

vi.mock('vscode', () => import('../vscode-stand-in'));

let folder;
let explorer;
beforeEach(() => {
  folder = starterProject('nes');
  explorer = openExplorer(folder);
  window.showInputBox = async () => 'it plays';
});

/** The files and folders that Save Play as Test adds. */
async function savePlay(text = 'vblank-input 1\n1-2 right\n') {
  debug.activeDebugSession = {
    type: 'vblank',
    configuration: { program: folder },
    customRequest: async () => ({ text, exact: true }),
  };
  const list = () => readdirSync(folder, { recursive: true }).map((name) => join(name));
  const before = list();
  await explorer.command('vblank.saveTest');
  return list().filter((name) => !before.includes(name));
}

test('it writes an input file, a test and a screen', async () => {
  expect((await savePlay()).sort()).toEqual([
    'test/it-plays.input',
    'test/it-plays.png',
    'test/it-plays.test.js',
  ]);
});

test('a failed build leaves nothing, not even a new folder', async () => {
  const main = readFileSync(join(folder, 'main.asm'), 'utf8');
  writeFiles(folder, { 'main.asm': `typo = nowhere\n${main}` });
  expect(await savePlay()).toEqual([]);
  rmSync(join(folder, 'test'), { recursive: true });
  expect(await savePlay()).toEqual([]);
  expect(window.showErrorMessage.mock.calls[0][0]).toMatch(/The build failed.*main.asm:1:.*$/);
});

test('a failed replay leaves nothing, and says so', async () => {
  expect(await savePlay('vblank-input 1\n1 jump\n')).toEqual([]);
  expect(window.showErrorMessage).toHaveBeenCalledWith(
    'VBlank: the replay failed, so no test was saved',
    'Details',
  );
});

test('a cancelled replay leaves nothing', async () => {
  const token = {
    isCancellationRequested: true,
    onCancellationRequested(stop) {
      stop();
      return { dispose() {} };
    },
  };
  window.withProgress = (_, task) => task(undefined, token);
  expect(await savePlay()).toEqual([]);
  expect(window.showErrorMessage).not.toHaveBeenCalled();
});
