import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { canDriveEditor, eventually, openEditor } from '../support/code-server';
import { starterProject } from '../support/starters';

test.runIf(canDriveEditor())("a new project's tests run in a terminal with no Node", async () => {
  const bare = { path: '/bin/sh', env: { PATH: '/nowhere' } };
  const system = process.platform === 'darwin' ? 'osx' : 'linux';
  const editor = await openEditor({
    name: 'my game',
    copyOf: starterProject('nes'),
    settings: {
      [`terminal.integrated.profiles.${system}`]: { bare },
      [`terminal.integrated.defaultProfile.${system}`]: 'bare',
      'terminal.integrated.gpuAcceleration': 'off',
    },
  });
  onTestFinished(editor.close);
  const { page } = editor;
  await editor.open('main.asm');
  await editor.untilClaimed();
  await editor.command('Terminal: Create New Terminal');
  await page.locator('.xterm-rows', { hasText: /[$#]/ }).click({ force: true });
  await page.keyboard.insertText('vblank test; echo "status $?" > status.txt');
  await page.keyboard.press('Enter');

  const file = join(editor.folder, 'status.txt');
  const status = await eventually(() => existsSync(file) && readFileSync(file, 'utf8'), 'its end');
  await editor.screenshot('terminal-command');
  expect(status).toBe('status 0\n');
});
