/** Bundles everything into `dist/`. `--source-maps` is for debugging the extension itself. */
import { chmodSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { noticesFor } from './notices';

const absentParts: Plugin = {
  name: 'absent-parts',
  setup(bundler) {
    bundler.onResolve(
      {
        filter: /(\/assemble|\/nes|\/master-system|language-client|\/viewers|debugging\/commands)$/,
      },
      ({ path, resolveDir }) =>
        ['.ts', '/index.ts'].some((end) => existsSync(join(resolveDir, path + end)))
          ? undefined
          : { path, namespace: 'absent' },
    );
    bundler.onLoad({ filter: /./, namespace: 'absent' }, () => ({
      contents: 'module.exports = {}',
    }));
  },
};

const common = {
  metafile: true,
  sourcemap: process.argv.includes('--source-maps'),
  bundle: true,
  outdir: 'dist',
  logLevel: 'warning',
  plugins: [absentParts],
} satisfies BuildOptions;

function filesOf(folder: string, outputFolder: string): [string, string][] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names
    .filter((name) => /\.(tsx?|css)$/.test(name))
    .map((name) => [`${outputFolder}/${name.replace(/\.\w+$/, '')}`, `${folder}/${name}`]);
}

function entryPoints(entries: [string, string][]): { in: string; out: string }[] {
  return entries
    .filter(([, source]) => existsSync(source))
    .map(([out, source]) => ({ in: source, out }));
}

async function main(): Promise<void> {
  rmSync('dist', { recursive: true, force: true });
  const node = await build({
    ...common,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    mainFields: ['module', 'main'],
    external: ['vscode'],
    entryPoints: entryPoints([
      ['cli', 'cli/main.ts'],
      ['library', 'cli/library/index.ts'],
      ['test-setup', 'cli/testing/setup.ts'],
      ['test-hooks', 'cli/testing/hooks.ts'],
      ['test-reporter', 'cli/testing/reporter.ts'],
      ['extension', 'client/extension.ts'],
      ['debug-worker', 'client/worker/main.ts'],
      ...filesOf('cli/commands', 'commands'),
    ]),
  });
  chmodSync('dist/cli.js', 0o755);
  const browser = await build({
    ...common,
    platform: 'browser',
    target: 'es2022',
    minify: true,
    loader: { '.ttf': 'file' },
    assetNames: 'webview/[name]',
    entryPoints: entryPoints(filesOf('client/webview/entries', 'webview')),
  });
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesFor([node.metafile, browser.metafile]));
}

void main();
