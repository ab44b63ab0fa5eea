import { symlinkSync } from 'node:fs';
import { join } from 'pathe';
import { expect, test } from 'vitest';
import { findConfigs, findSourceImage } from '../../../client/viewers/tile-editor/source-image';
import { temporaryFolder } from '../../support/command';

const sky = { source: 'art/sky.png', tiles: 'build/sky.chr', map: 'build/sky.bin' };
const config = (...images) => JSON.stringify({ dialect: 'asm6', sources: ['main.asm'], images });

function imageOf(path, files) {
  const folder = temporaryFolder(files);
  return findSourceImage(join(folder, path), findConfigs([folder]))?.slice(folder.length + 1);
}

test('each output of an image leads to it, and no other file does', () => {
  const files = { 'vblank.json': config({ source: 'ship.png', tiles: 'ship.chr' }, sky) };
  expect(imageOf('ship.chr', files)).toBe('ship.png');
  expect(imageOf('build/sky.chr', files)).toBe('art/sky.png');
  expect(imageOf('build/sky.bin', files)).toBe('art/sky.png');
  expect(imageOf('build/ship.chr', files)).toBeUndefined();
});

test('the project may be any of a folder’s, or lie elsewhere in the workspace', () => {
  const files = {
    'game/a.vblank.json': config(),
    'game/b.vblank.json': config({ source: 'font.png', tiles: '../shared/font.chr' }),
    'game/Font.png': '',
  };
  expect(imageOf('shared/font.chr', files)).toBe('game/Font.png');
});

test('a file is known with no workspace, and through a link', () => {
  const folder = temporaryFolder({ 'vblank.json': config(sky), 'build/sky.chr': '' });
  symlinkSync(join(folder, 'build'), join(folder, 'link'), 'junction');
  expect(findSourceImage(join(folder, 'link/sky.chr'), [])).toBe(join(folder, 'art/sky.png'));
});

test('a mistake in vblank.json does not make its outputs safe to edit', () => {
  const broken = config(null, { tiles: 3 }, sky).replace('"asm6",', '"asm7"');
  expect(imageOf('build/sky.chr', { 'vblank.json': broken })).toBe('art/sky.png');
});

test.each(['', 'null', '{ "images": 3 }'])('a vblank.json of %j makes nothing', (text) => {
  expect(imageOf('build/sky.chr', { 'vblank.json': text })).toBeUndefined();
});
