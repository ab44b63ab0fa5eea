/** The manual's walk-through: a stray write is planted in a sample, found, and mended. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { canDriveEditor, eventually, openEditor } from '../support/code-server';

const samples = [
  {
    name: 'segle',
    file: 'segle/src/system/frame.asm',
    after: '    ld hl, clock\n    inc (hl)\n',
    planted: [
      'ld a, (clock)',
      'cp 40',
      'jr nz, @fine',
      'ld hl, letter_marks + ALPHABET_SIZE',
      'ld (hl), a',
    ],
  },
];

/** Returns the line of the stray write. */
function plant(folder, { file, after, planted }) {
  const path = join(folder, file);
  const lines = planted.map((line) => `    ${line}\n`).join('');
  const text = readFileSync(path, 'utf8').replace(after, `${after}${lines}@fine:\n`);
  writeFileSync(path, text);
  return text.split('\n').indexOf('@fine:');
}

describe.skipIf(!canDriveEditor())('a stray write', () => {
  let editor;
  beforeAll(async () => {
    const settings = {
      'editor.minimap.enabled': false,
      'debug.internalConsoleOptions': 'neverOpen',
      'files.autoSave': 'off',
      'debug.openDebug': 'openOnSessionStart',
    };
    editor = await openEditor({
      copyOf: 'samples',
      name: 'samples',
      settings,
      viewport: { width: 1280, height: 800 },
    });
  });
  afterAll(() => editor?.close());

  test.each(samples)('in $name is found and mended', { timeout: 400_000 }, async (sample) => {
    const { page } = editor;
    const line = plant(editor.folder, sample);
    const row = (name) =>
      page.locator('.debug-variables .monaco-list-row', { hasText: name }).first();
    const turn = row(/^\s*turn\b/);
    const topFrame = page.locator('.debug-call-stack .stack-frame').first();

    const tool = (icon) => page.locator(`.debug-toolbar .codicon-debug-${icon}`).click();
    const stopReason = (text) => page.locator('.pane-header', { hasText: text }).waitFor();
    const picture = async (name) => {
      // The views fill in one after another.
      await page.waitForTimeout(1500);
      await editor.screenshot(`${sample.name}-${name}`);
    };
    const showVariables = async () => {
      for (const [name, isOpen] of [
        [/^Registers/, 'false'],
        [/^Variables/, 'true'],
      ]) {
        if ((await row(name).getAttribute('aria-expanded', { timeout: 1000 })) !== isOpen) {
          await row(name).click({ timeout: 3000 });
        }
      }
    };
    // VS Code opens and closes scopes of its own accord for a moment after a stop.
    const readTurn = () =>
      eventually(async () => {
        await page.waitForTimeout(500);
        await showVariables();
        return turn.innerText({ timeout: 1000 });
      }, 'the variable');
    onTestFinished(async ({ task }) => {
      if (task.result?.state === 'fail') {
        await editor.screenshot(`${sample.name}-debugging-failed`);
      }
      await tool('stop');
      await page.locator('.debug-toolbar').waitFor({ state: 'hidden' });
      await editor.command('View: Close All Editor Groups');
    });

    await editor.open(sample.file, line);
    await editor.untilClaimed();
    await page.keyboard.press('F5');
    await editor.viewer('screen');
    await eventually(async () => {
      await page.waitForTimeout(3000);
      await tool('pause');
      await editor.untilStopped();
      const isOverwritten = (await readTurn()).includes('$28 (40)');
      if (!isOverwritten) {
        await tool('continue');
      }
      return isOverwritten;
    }, 'the stray write');

    await turn.click({ button: 'right' });
    const item = page.getByRole('menuitem', { name: 'Who Wrote This?' });
    await item.hover();
    await editor.screenshot(`${sample.name}-who-wrote-menu`);
    await page.keyboard.press('Enter');
    await topFrame
      .filter({ hasText: 'next_frame' })
      .filter({ hasText: `${line}:` })
      .waitFor();
    await stopReason(`frame.asm:${line} last wrote turn`);
    expect(await page.locator('.debug-call-stack .stack-frame').count()).toBeGreaterThan(1);
    await picture('who-wrote');

    await tool('step-back');
    await topFrame.filter({ hasText: `${line - 1}:` }).waitFor();
    await page.keyboard.press('F10');
    await topFrame.filter({ hasText: `${line}:` }).waitFor();

    await page.locator('.statusbar-item', { hasText: `Ln ${line},` }).waitFor();
    await page.locator('.tab', { hasText: 'frame.asm' }).click();
    await page.keyboard.press('Control+Shift+K');
    await page.keyboard.press('Control+S');
    const notice = page.locator('.statusbar-item', { hasText: 'Source is newer than the ROM' });
    await notice.waitFor();
    await picture('source-newer');
    await page
      .locator('.notification-toast')
      .getByRole('button', { name: 'Rebuild and Replay' })
      .click();
    await notice.waitFor({ state: 'detached' });
    await stopReason(/Replayed to frame \d+/);
    await tool('continue-small');
    await stopReason(/Paused on step/i);
    expect(await readTurn()).toContain('$00');

    await editor.command('Open Disassembly View');
    await page.locator('.disassembly-view', { hasText: 'frame_ready' }).waitFor();
    await picture('disassembly');
  });
});
