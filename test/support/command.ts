import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { writeFiles } from './files';

export { writeFiles };

export const cliPath = resolve('dist', 'cli.js');

/** Runs the built command to its end. */
export function vblank(args, folder = '.') {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cliPath, ...args], {
    cwd: folder,
    encoding: 'utf8',
    // Node is slow to start with extra certificates, and the command uses no network.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
  });
  return { status, stdout, stderr };
}

/** A new folder holding `files`, removed when the test ends. */
export function temporaryFolder(files = {}) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'vblank-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}
