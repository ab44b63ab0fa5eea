import { rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { TileDocument } from '../../../client/viewers/tile-editor/tile-document';
import { temporaryFolder } from '../../support/command';

vi.mock('vscode', () => import('../vscode-stand-in'));

const paint = { offset: 1, removed: 1, bytes: Uint8Array.of(9, 9) };
const dot = { offset: 0, removed: 1, bytes: Uint8Array.of(5) };

async function open() {
  const path = join(temporaryFolder({ 'tiles.chr': Uint8Array.of(1, 2, 3) }), 'tiles.chr');
  return { path, document: await TileDocument.open(path, {}) };
}

test('an edit is undone and redone', async () => {
  const { document } = await open();
  document.edit(paint);
  document.undo();
  expect([...document.bytes]).toEqual([1, 2, 3]);
  document.redo();
  expect([...document.bytes]).toEqual([1, 9, 9, 3]);
});

test('edits are undone newest first, and a new one leaves nothing to redo', async () => {
  const { document } = await open();
  document.edit(paint);
  document.edit(dot);
  document.undo();
  expect([...document.bytes]).toEqual([1, 9, 9, 3]);
  document.undo();
  document.edit(dot);
  document.redo();
  expect([...document.bytes]).toEqual([5, 2, 3]);
});

test('after a revert, Undo goes on from the last save', async () => {
  const { path, document } = await open();
  document.edit(paint);
  await document.save(async (bytes) => {
    document.edit(dot);
    writeFileSync(path, bytes);
  });
  await document.revert();
  expect([...document.bytes]).toEqual([1, 9, 9, 3]);
  document.undo();
  expect([...document.bytes]).toEqual([1, 2, 3]);
});

test('a change on disk does not replace unsaved work, and is a conflict', async () => {
  const { path, document } = await open();
  document.edit(paint);
  expect(await document.conflictsWithDisk()).toBe(false);
  writeFileSync(path, Uint8Array.of(7));
  await document.followDisk();
  expect([...document.bytes]).toEqual([1, 9, 9, 3]);
  expect(await document.conflictsWithDisk()).toBe(true);
});

test('an old edit is not replayed on a file that was rewritten', async () => {
  const { path, document } = await open();
  document.edit(paint);
  document.undo();
  writeFileSync(path, Uint8Array.of(7));
  await document.followDisk();
  document.redo();
  expect([...document.bytes]).toEqual([7]);
  document.undo();
  expect([...document.bytes]).toEqual([7]);
});

test('a backup comes back even when its file has gone', async () => {
  const { path } = await open();
  writeFileSync(`${path}.backup`, Uint8Array.of(4, 5));
  rmSync(path);
  const restored = await TileDocument.open(path, { backupId: `${path}.backup` });
  expect([...restored.bytes]).toEqual([4, 5]);
});

test('a file larger than any ROM is refused', async () => {
  const { path } = await open();
  truncateSync(path, 16 * 1024 * 1024 + 1);
  await expect(TileDocument.open(path, {})).rejects.toThrow('up to 16 MiB');
});
