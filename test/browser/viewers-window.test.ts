/** The viewers as parts of a window: opened, closed, reloaded, and shared between games. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { decode } from 'fast-png';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { buildSource } from '../support/build';
import { testCards } from '../client/games';
import { canDriveEditor, eventually, openEditor } from '../support/code-server';
import { colorOf, soon, textOf, titleOf } from './viewers-expect';
import {
  button,
  byteAt,
  canvasOf,
  choose,
  clickPixel,
  goTo,
  play,
  roomySettings,
  show,
  stop,
  untilGone,
  workspaceOf,
} from './viewers-support';

const [nes, sms] = testCards;
const LARGE_ROM = 4 * 1024 * 1024;

function largeRom() {
  const rom = new Uint8Array(LARGE_ROM);
  rom.set(buildSource(sms.dialect, sms.files).rom);
  rom.set([0xca, 0xfe, 0xf0, 0x0d], 0x2abcde);
  rom[LARGE_ROM - 1] = 0x99;
  return rom;
}

describe.runIf(canDriveEditor())('the viewers in a window', () => {
  let editor;
  let keyboard;
  const tabs = () => editor.page.locator('.tab .label-name').allTextContents();

  beforeAll(async () => {
    const large = {
      type: 'vblank',
      request: 'launch',
      name: 'Large',
      program: '${workspaceFolder}/large.sms',
    };
    const configurations = [{ ...large, name: 'First', program: '${workspaceFolder}/nes' }, large];
    editor = await openEditor({
      files: {
        ...workspaceOf(testCards),
        'large.sms': largeRom(),
        '.vscode/launch.json': JSON.stringify({ version: '0.2.0', configurations }),
      },
      settings: roomySettings,
    });
    keyboard = editor.page.keyboard;
    await editor.command('View: Toggle Primary Side Bar Visibility');
  });
  afterAll(() => editor?.close());
  beforeEach(({ task, onTestFailed }) =>
    onTestFailed(() => editor.screenshot(`viewers-${task.name.replace(/\W+/g, '-')}`)),
  );

  test('Ctrl+F5 plays, with a key of the user’s choosing', async () => {
    const screen = await play(editor, 'nes/main.asm', 'Control+F5');
    await button(screen, 'Controls').click();
    const binding = button(screen, 'Player 1 keys: A');
    await binding.click();
    await keyboard.press('z');
    await textOf(binding).toBe('Z');
    await textOf(button(screen, 'Player 1 keys: B')).toBe('–');
    await canvasOf(screen).click();
    await keyboard.down('z');
    await colorOf(canvasOf(screen), 200, 10).toBe('yellow');
    await keyboard.up('z');
    await button(screen, 'Restore defaults').click();
    await textOf(binding).toBe('X');
    await button(screen, 'Close').click();
  });

  test('the picture is scaled by a whole number, and saved at its own size', async () => {
    const screen = await editor.viewer('screen');
    const scale = async () => (await canvasOf(screen).boundingBox()).width / 256;
    await soon(scale).toBe(2);
    await button(screen, 'Picture and Sound').click();
    await screen.getByText('TV aspect').click();
    await soon(async () => {
      const { width, height } = await canvasOf(screen).boundingBox();
      return width / 256 / (height / 240);
    }).toBeCloseTo(8 / 7, 2);
    await button(screen, 'Close').click();

    await button(screen, 'Save Screenshot…').click();
    await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await textOf(screen.getByRole('status')).toContain('Saved the screenshot');
    expect(decode(readFileSync(join(editor.folder, 'nes.png')))).toMatchObject({
      width: 256,
      height: 240,
    });
  });

  test('a second game gets a screen of its own, and the viewers follow it', async () => {
    const memory = await show(editor, 'Memory');
    await editor.command('Debug: Select and Start Debugging');
    await editor.pick('Large');
    await soon(tabs).toEqual(
      expect.arrayContaining(['Screen: nes', 'Screen: large.sms', 'Memory: large.sms']),
    );
    await choose(memory, 'Memory', 'ROM');
  });

  test('the memory viewer reaches all of a 4 MB ROM, with few rows on the page', async () => {
    const memory = await editor.viewer('memory');
    await memory.locator('.scroller').evaluate((scroller) => scroller.scrollTo(0, 1e9));
    await textOf(byteAt(memory, LARGE_ROM - 1)).toBe('99');
    await memory.getByPlaceholder('Find').last().fill('ca fe ?? 0d');
    await keyboard.press('Enter');
    await textOf(byteAt(memory, 0x2abcde)).toBe('CA');
    expect(await memory.locator('.memory-row').count()).toBeLessThan(80);

    await memory.getByPlaceholder('Go to').last().fill('400000');
    await keyboard.press('Enter');
    await textOf(memory.getByRole('status')).toMatch(
      /\$400000 is outside .*ROM, which ends at \$3FFFFF/,
    );
  });

  test('a viewer that is closed comes back as it was', async () => {
    const closed = await editor.viewer('memory');
    await goTo(closed, '2abcdf');
    await titleOf(closed).toContain('$2ABCDF');
    await editor.command('View: Close Editor');
    await untilGone(closed);
    const memory = await show(editor, 'Memory');
    await titleOf(memory).toContain('$2ABCDF');
    await textOf(byteAt(memory, 0x2abcdf)).toBe('FE');
  });

  test('the viewers follow the screen that is chosen, and outlive one of the games', async () => {
    await editor.page.locator('.tab', { hasText: 'Screen: nes' }).click();
    await soon(tabs).toContain('Memory: nes');
    await editor.command('Debug: Stop');
    await soon(tabs).toEqual(expect.arrayContaining(['Screen', 'Memory']));
    await (await editor.viewer('memory')).locator('.details').waitFor();
    await stop(editor);
  });

  test('the tile editor follows the disk, and keeps unsaved work through a reload', async () => {
    const path = join(editor.folder, 'nes', nes.tileFile);
    await show(editor, 'Memory');
    await editor.command('View: Focus First Editor Group');
    await keyboard.press('ControlOrMeta+p');
    await editor.page.locator('.quick-input-box input').fill(path);
    await editor.pick(nes.tileFile);
    const before = await editor.viewer('tile-editor');
    await textOf(before.locator('.caption')).toContain('4 tiles');
    const longer = Uint8Array.from([...nes.files[nes.tileFile], ...new Uint8Array(16), 1, 2, 3]);
    await soon(() => {
      writeFileSync(path, longer);
      return before.locator('.caption').textContent();
    }).toContain('5 tiles and 3 bytes more');

    await clickPixel(before.locator('.easel canvas'), 1, 0);
    await editor.page.locator('.tab.dirty').waitFor();
    await editor.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await keyboard.press('ControlOrMeta+c');
    await textOf(before.getByRole('status')).toContain('Copied 1 tile');
    await clickPixel(canvasOf(before), 36, 4);
    await textOf(before.locator('.caption')).toContain('Tile $004');
    await keyboard.press('ControlOrMeta+v');
    await colorOf(before.locator('.easel canvas'), 1, 0).toBe('white');
    const painted = longer.map((byte, offset) => ([0, 8, 64, 72].includes(offset) ? 0x40 : byte));
    await untilBackedUp(editor, painted);
    editor.page.on('dialog', (dialog) => void dialog.accept());
    await editor.page.reload();

    const after = await editor.viewer('tile-editor');
    await colorOf(after.locator('.easel canvas'), 1, 0).toBe('white');
    await textOf((await editor.viewer('memory')).locator('.empty')).toContain('No game is running');
    expect(new Uint8Array(readFileSync(path))).toEqual(longer);
    await after.locator('.caption').click();
    await editor.command('File: Save');
    await soon(() => new Uint8Array(readFileSync(path))).toEqual(painted);
  });
});

/** VS Code asks for a backup a moment after an edit, and keeps it in the workspace's storage. */
async function untilBackedUp({ folder }, bytes) {
  const storage = join(folder, '..', 'data', 'User', 'workspaceStorage');
  const isBackup = (name) =>
    /vblank.-?\d+$/.test(name) && readFileSync(join(storage, name)).equals(bytes);
  await eventually(() => readdirSync(storage, { recursive: true }).some(isBackup), 'a backup');
  // It then notes where the backup is.
  await sleep(2000);
}
