/** The whole job, as a user does it, with the packaged extension. Screenshots go to test-results/. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { canDriveEditor, eventually, openEditor } from '../support/code-server';

const samples = [
  {
    name: 'codemaster',
    file: 'codemaster/Game/src/system/frame.asm',
    jump: 'jmp',
    startKey: 'Enter',
  },
  { name: 'segle', file: 'segle/src/system/frame.asm', jump: 'jp', startKey: 'x' },
];

/** Every seventh pixel of a viewer's canvas: all of them would be slow to bring across. */
function pixelsOf(viewer) {
  return viewer
    .locator('[data-viewer] canvas')
    .first()
    .evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return [...new Uint32Array(data.buffer)].filter((_, index) => index % 7 === 0);
    });
}

const colorCount = (pixels) => new Set(pixels).size;
const shareChanged = (before, after) =>
  after.filter((pixel, index) => pixel !== before[index]).length / after.length;

describe.skipIf(!canDriveEditor())('in the samples folder', () => {
  let editor;
  beforeAll(async () => (editor = await openEditor({ copyOf: 'samples', name: 'samples' })));
  afterAll(() => editor?.close());

  test.each(samples)(
    '$name is edited, played and debugged',
    { timeout: 400_000 },
    async (sample) => {
      const { page } = editor;
      const lines = readFileSync(join(editor.folder, sample.file), 'utf8').split('\n');
      const line = lines.findIndex((text) => text.startsWith('next_frame:')) + 2;
      const topFrame = page.locator('.debug-call-stack .stack-frame').first();

      await editor.open(sample.file, line);
      await editor.untilClaimed();
      await page.keyboard.press('Control+Shift+Enter');
      await page.keyboard.insertText(`${sample.jump} nowhere`);
      await page.locator('.squiggly-error').first().waitFor();
      await editor.screenshot(`${sample.name}-mistake`);

      await page.keyboard.press('F5');
      await page.locator('.notification-toast', { hasText: 'The build failed' }).waitFor();
      await editor.screenshot(`${sample.name}-failed-build`);
      await page.keyboard.press('Escape');

      await editor.open(sample.file, line);
      await page.keyboard.press('Control+Shift+K');
      await page.locator('.squiggly-error').first().waitFor({ state: 'detached' });

      await page.keyboard.press('F5');
      await page.locator('.debug-toolbar').waitFor();
      const screen = await editor.viewer('screen');
      // Once it has faded in, under a fifth of a title ever moves, so more is the key's doing.
      const title = await eventually(async () => {
        const before = await pixelsOf(screen);
        await page.waitForTimeout(1000);
        const after = await pixelsOf(screen);
        return colorCount(before) > 7 && shareChanged(before, after) < 0.2 && after;
      }, 'the title screen');
      await editor.screenshot(`${sample.name}-title`);
      await screen.locator('canvas').first().click();
      await eventually(async () => {
        await page.keyboard.press(sample.startKey);
        await page.waitForTimeout(1500);
        const now = await pixelsOf(screen);
        return colorCount(now) > 4 && shareChanged(title, now) > 0.3;
      }, 'the board');

      await editor.toggleBreakpoint(sample.file, line);
      await editor.untilStopped();
      await topFrame
        .filter({ hasText: 'next_frame' })
        .filter({ hasText: `${line}:` })
        .waitFor();
      await page.keyboard.press('F10');
      await topFrame.filter({ hasText: `${line + 1}:` }).waitFor();

      // A breakpoint met in play brings up the variables, and leaves the keys with the game.
      await page.keyboard.press('Control+Shift+E');
      await page.locator('.explorer-folders-view').waitFor();
      await screen.locator('canvas').first().click();
      await screen.evaluate(() => addEventListener('blur', () => (window.hasLostFocus = true)));
      await page.keyboard.press('F5');
      await page.locator('.debug-variables .scope').first().waitFor();
      await topFrame.filter({ hasText: `${line}:` }).waitFor();
      await page.keyboard.type('xzxz');
      expect(await screen.evaluate(() => window.hasLostFocus)).toBeUndefined();
      expect(await page.locator('.view-line', { hasText: 'xzxz' }).count()).toBe(0);

      await editor.command('VBlank: Show Tiles');
      const tiles = await editor.viewer('tiles');
      await eventually(async () => colorCount(await pixelsOf(tiles)) >= 3, 'tiles');
      expect((await pixelsOf(tiles)).length).toBeGreaterThanOrEqual((512 * 64) / 7);
      await editor.screenshot(`${sample.name}-stopped`);

      await editor.command('Remove All Breakpoints');
      await page.keyboard.press('Shift+F5');
      await page.locator('.debug-toolbar').waitFor({ state: 'hidden' });
      await editor.command('View: Close All Editor Groups');
    },
  );
});
