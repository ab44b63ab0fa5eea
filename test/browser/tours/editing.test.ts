/** The language features as a user sees them. Screenshots go to test-results/. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { canDriveEditor, openEditor, PATIENCE } from '../../support/code-server';

describe.skipIf(!canDriveEditor())('editing the samples', () => {
  let editor;
  beforeAll(async () => {
    const settings = {
      'editor.minimap.enabled': false,
      'workbench.colorTheme': 'Default Dark Modern',
    };
    const viewport = { width: 1280, height: 720 };
    editor = await openEditor({ copyOf: 'samples', name: 'samples', settings, viewport });
  }, 300_000);
  afterAll(() => editor?.close());

  /** Puts the cursor at the end of the first place where a file has some text. */
  async function goTo(path, text) {
    const lines = readFileSync(join(editor.folder, path), 'utf8').split('\n');
    const line = lines.findIndex((each) => each.includes(text));
    await editor.open(path, line + 1);
    await editor.untilClaimed();
    await statusItem('free').waitFor();
    for (let column = 0; column < lines[line].indexOf(text) + text.length; column++) {
      await editor.page.keyboard.press('ArrowRight');
    }
  }

  const statusItem = (text) => editor.page.locator('.statusbar-item', { hasText: text }).first();

  test('hovers explain a register and draw tiles', { timeout: 400_000 }, async () => {
    await goTo('codemaster/Game/src/system/startup.asm', 'lda #CTRL_NMI');
    const register = await editor.showHover('PPUCTRL');
    expect(await register.innerText()).toContain('NMI at vertical blank: on');
    await editor.screenshot('editing-hover');

    await goTo('codemaster/Game/CodeMaster_Main.asm', 'incbin "src/CHR/Code');
    const picture = (await editor.showHover('tiles')).locator('img');
    const width = () => picture.evaluate((image) => image.naturalWidth);
    await expect.poll(width, { timeout: PATIENCE }).toBe(512);
    await editor.screenshot('editing-tiles');
  });

  test('costs show by lines, routines and the selection', { timeout: 400_000 }, async () => {
    const { page } = editor;
    await goTo('segle/src/system/video.asm', 'out (VDP_DATA)');
    await editor.command('VBlank: Toggle Cycle and Byte Hints');
    await page
      .locator('.view-line', { hasText: /2\sbytes,\s11\sT-states/ })
      .first()
      .waitFor();
    await page.keyboard.press('Home');
    await page.keyboard.press('Shift+End');
    expect(await statusItem('T-states').innerText()).toContain('2 bytes, 11 T-states');
    for (let line = 0; line < 4; line++) {
      await page.keyboard.press('Shift+ArrowDown');
    }
    await statusItem(/\d-\d+ T-states/).waitFor();
    const summary = page.locator('.codelens-decoration a:visible', { hasText: 'reference' }).last();
    await summary.waitFor();
    await page.mouse.move(0, 0);
    await editor.screenshot('editing-costs');

    await summary.click();
    await page.locator('.reference-zone-widget').waitFor();
  });

  test('an operand that is typed at speed is completed', { timeout: 400_000 }, async () => {
    const { page } = editor;
    await goTo('codemaster/Game/src/rules.asm', 'lda code,x');
    const listWith = (hasText) => page.locator('.suggest-widget.visible', { hasText });
    await page.keyboard.type('\nl');
    await listWith('ldx').waitFor();
    await page.keyboard.type('da gue');
    await listWith('guesses').waitFor();
    await editor.screenshot('editing-completion');
  });
});
