/** What VS Code makes of a failed launch or restart can be seen only in VS Code. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { canDriveEditor, openEditor } from '../support/code-server';
import { nes } from '../debugger/support/games';

test.runIf(canDriveEditor())('debugging goes on after F5 and Restart fail to build', async () => {
  const editor = await openEditor({ files: nes.files });
  onTestFinished(editor.close);
  const { page } = editor;
  const main = join(editor.folder, 'main.asm');
  const rewrite = (before, after) =>
    writeFileSync(main, readFileSync(main, 'utf8').replace(before, after));
  const toast = (text) => page.locator('.notification-toast', { hasText: text }).waitFor();
  const stoppedIn = (name) =>
    page.locator('.debug-call-stack .stack-frame').first().filter({ hasText: name }).waitFor();

  rewrite('STEP = 1', 'STOP = 1');
  await editor.open('main.asm');
  await editor.untilClaimed();
  await page.keyboard.press('F5');
  await toast('The build failed with 1 error: main.asm:');
  expect(await page.locator('.monaco-dialog-box').count()).toBe(0);
  await editor.screenshot('failed-launch');

  rewrite('STOP = 1', 'STEP = 1');
  await editor.command('Notifications: Clear All Notifications');
  await editor.open('main.asm');
  await page.keyboard.press('F5');
  await (await editor.viewer('screen')).locator('.timeline .status').waitFor();
  rewrite('STEP = 1', 'STOP = 1');
  await editor.command('Debug: Restart');
  await toast('Not restarted. The build failed');
  await editor.untilStopped();
  await editor.screenshot('failed-restart');

  // Its box has to be in sight below the filters, or the name would be typed into the source.
  await editor.command('Add Function Breakpoint');
  await page.locator('.debug-breakpoints input[type=text]').fill('read_pad');
  await page.keyboard.press('Enter');
  rewrite('STOP = 1', 'STEP = 1');
  await editor.command('Debug: Restart');
  await stoppedIn('read_pad');
  await editor.screenshot('function-breakpoint');
  await editor.command('Debug: Stop');
  await page.locator('.debug-toolbar').waitFor({ state: 'hidden' });
});
