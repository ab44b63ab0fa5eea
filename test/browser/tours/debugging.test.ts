import { afterAll, beforeAll, describe, onTestFailed, test } from 'vitest';
import { canDriveEditor } from '../../support/code-server';
import { openSamples, strayWrites, walkThrough } from './debugging-support';

/** `npm run screenshots` walks through the others. */
const SAMPLE = 'segle';

describe.skipIf(!canDriveEditor())('a stray write', () => {
  let editor;
  beforeAll(async () => {
    editor = await openSamples();
  });
  afterAll(() => editor?.close());

  test('is found with "Who wrote this?", and mended', { timeout: 400_000 }, async () => {
    onTestFailed(() => editor.screenshot('debugging-failed'));
    await walkThrough(editor, strayWrites[SAMPLE]);
  });
});
