/** A disk that fills up or is read-only, played by a `node:fs` whose writes fail when told to. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { writeByRename } from '../../cli/disk';
import { copyStarter, templates } from '../../cli/starters';
import { temporaryFolder } from '../support/command';

const room = vi.hoisted(() => ({ bytes: Infinity, isReadOnly: false }));

vi.mock('node:fs', async (importOriginal) => {
  const real = await importOriginal();
  const refuse = (code) => {
    throw Object.assign(new Error(code), { code });
  };
  return {
    ...real,
    mkdirSync: (...args) => (room.isReadOnly ? refuse('EROFS') : real.mkdirSync(...args)),
    writeFileSync(path, content, options) {
      real.writeFileSync(path, content.slice(0, Math.max(0, room.bytes)), options);
      room.bytes -= content.length;
      if (room.bytes < 0) {
        refuse('ENOSPC');
      }
    },
  };
});

beforeEach(() => void Object.assign(room, { bytes: Infinity, isReadOnly: false }));

test('a write that runs out of room leaves the old file, and nothing else', () => {
  const folder = temporaryFolder({ 'game.sav': 'old' });
  room.bytes = 2;
  expect(() => writeByRename(join(folder, 'game.sav'), 'newer')).toThrow(
    /cannot write .*game.sav: the disk is full/,
  );
  expect(readdirSync(folder)).toEqual(['game.sav']);
  expect(readFileSync(join(folder, 'game.sav'), 'utf8')).toBe('old');
});

test('a new project that runs out of room leaves the folder as it was', () => {
  const folder = temporaryFolder({ 'src/notes.txt': 'mine' });
  room.bytes = 4000;
  expect(() => copyStarter(templates[0], resolve('.'), folder)).toThrow(/the disk is full/);
  expect(readdirSync(folder, { recursive: true })).toEqual(['src', join('src', 'notes.txt')]);
});

test('a folder that cannot be made on a read-only disk is blamed on that', () => {
  const folder = temporaryFolder();
  room.isReadOnly = true;
  expect(() => writeByRename(join(folder, 'a/b/game.nes'), '')).toThrow(/the disk is read-only/);
});
