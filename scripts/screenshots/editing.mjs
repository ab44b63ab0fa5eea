/** The picture of a hover, for the manual's page on editing. */
import { eventually, openEditor } from '../../test/support/code-server.ts';
import { lineOf, pictureSettings, takePicture } from './camera.mjs';

export async function takeEditingPictures() {
  const editor = await openEditor({
    copyOf: 'samples',
    name: 'samples',
    viewport: { width: 1100, height: 620 },
    settings: pictureSettings,
  });
  const { page } = editor;
  try {
    const path = 'codemaster/Game/src/system/startup.asm';
    await editor.open(path, lineOf(path, 'lda #CTRL_NMI'));
    await editor.untilClaimed();
    await page.keyboard.press('End');
    // There is no hover until the first build is done.
    await eventually(async () => {
      await editor.command('Show or Focus Hover');
      await page.locator('.monaco-hover', { hasText: 'PPUCTRL' }).waitFor({ timeout: 5000 });
      return true;
    }, 'the hover');
    await takePicture(page.locator('.monaco-workbench'), 'docs/images/editing-hover.png');
  } finally {
    await editor.close();
  }
}
