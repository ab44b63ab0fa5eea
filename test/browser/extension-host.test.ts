import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { chooseLauncher } from '../extension-host/launchers';
import { makeWorkspace } from '../extension-host/workspace';
import { temporaryFolder } from '../support/command';

test('the extension-host suite passes', { timeout: 600_000 }, async ({ skip }) => {
  const launch = await chooseLauncher().catch((error) => {
    const reason = `There is no code-server with Chromium, and VS Code could not be downloaded (${error.message}).`;
    if (process.env.CI === 'true') {
      throw new Error(reason);
    }
    console.warn(`Skipping the extension-host suite. ${reason}`);
    skip(reason);
  });
  // Inside the extension's folder, the suite shares its copy of the `vscode` module.
  const suite = resolve('.cache/extension-host-suite.js');
  buildSync({
    entryPoints: ['test/extension-host/suite.ts'],
    outfile: suite,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });
  const workspace = temporaryFolder();
  makeWorkspace(workspace);
  expect(await launch({ suite, workspace, home: join(temporaryFolder(), 'home') })).toBe(0);
});
