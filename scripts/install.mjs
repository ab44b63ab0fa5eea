// Installs the dependencies if they are missing or out of date. It is plain JavaScript because it
// runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** @param {string} path */
function packagesIn(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

const installed = packagesIn('node_modules/.package-lock.json');
const isComplete = Object.entries(packagesIn('package-lock.json')).every(
  ([path, { version, optional }]) =>
    path === '' || optional || installed[path]?.version === version,
);

if (!isComplete) {
  // A shell is needed to find npm on Windows, where it is a batch file.
  const { status } = spawnSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', {
    shell: true,
    stdio: 'inherit',
  });
  process.exitCode = status ?? 1;
}
