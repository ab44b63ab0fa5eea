import { cpSync } from 'node:fs';
import { join } from 'pathe';
import { expect, test } from 'vitest';
import { replayTestSource } from '../../../client/testing/replay-test';
import { temporaryFolder, vblank, writeFiles } from '../../support/command';
import { starterProject } from '../../support/starters';

/** Saves a test as the editor does, and runs it as the Test Explorer does. */
function saveAndRun(folder, program) {
  writeFiles(folder, { 'test/play.input': 'vblank-input 1\n20-30 right\n' });
  const source = replayTestSource({
    title: "it's played",
    program: join(folder, program),
    input: join(folder, 'test/play.input'),
    screen: join(folder, 'test/play.png'),
  });
  writeFiles(folder, { 'test/play.test.js': source });
  const { stdout } = vblank(['test', 'test/play.test.js', '--update', '--json'], folder);
  expect(JSON.parse(stdout)).toMatchObject({ passed: 1, failed: 0 });
  return source;
}

test("a project's test opens the project under test", () => {
  expect(saveAndRun(starterProject('nes'), 'vblank.json')).toContain('open(undefined,');
});

test('a test names its project where the folder has several', () => {
  const folder = starterProject('nes');
  cpSync(join(folder, 'vblank.json'), join(folder, 'demo.vblank.json'));
  expect(saveAndRun(folder, 'demo.vblank.json')).toContain("'../demo.vblank.json'");
});

test('a test names a bare ROM', () => {
  const folder = temporaryFolder();
  vblank(['build', '--output', join(folder, 'ship #1.nes')], starterProject('nes'));
  expect(saveAndRun(folder, 'ship #1.nes')).toContain("'../ship %231.nes'");
});
