/** The declarations that a new project gets are put together by the build, so could drift. */
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'pathe';
import { expect, test } from 'vitest';
import { writeFiles } from '../support/files';
import { starterProject } from '../support/starters';

const library = resolve('dist/types/cli/library/index');
const aliases = ['Button', 'ConsoleName', 'Player', 'Region', 'Space'];

test("a new project's tests see the library's own types, with nothing installed", () => {
  const folder = join(starterProject('nes'), 'test');
  const pairs = [
    ['typeof given.open', 'typeof real.open'],
    ...aliases.map((name) => [`given.${name}`, `real.${name}`]),
  ];
  writeFiles(folder, {
    'compare.ts': `
      import * as given from 'vblank';
      import * as real from '${library}';
      type Same<A, B> = [A, B] extends [B, A] ? true : false;
      ${pairs.map(([given, real]) => `true satisfies Same<${given}, ${real}>;`).join('\n')}
      // @ts-expect-error: the types know the buttons
      (await given.open()).hold(['jump']);`,
  });
  const compiler = resolve('node_modules/typescript/bin/tsc');
  const command = [compiler, '-p', 'jsconfig.json', '--skipLibCheck', 'false'];
  const { status, stdout } = spawnSync(process.execPath, command, {
    cwd: folder,
    encoding: 'utf8',
  });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
  expect(readFileSync(join(folder, 'vblank.d.ts'), 'utf8')).toMatch(/\*\/\nexport function open/);
});
