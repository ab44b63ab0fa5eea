import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cliPath, temporaryFolder, vblank } from '../support/command';

test.each([
  ['asm6 good.asm other.asm', 'is a source file'],
  ['asm6 bad.asm other.asm', 'is a source file'],
  ['asm6 good.asm game.sav', 'is a save'],
  ['asm6 good.asm alias/level.bin', 'is an input'],
  ['z80asm -b -oother.asm good.asm', 'is a source file'],
  ['z80asm -b -odata/level.bin good.asm', 'is an input'],
  ['z80asm -b -osources.txt @sources.txt', 'is an input'],
])('%s destroys nothing', (call, reason) => {
  const files = {
    'good.asm': ' org 0\n incbin "data/level.bin"\n nop',
    'bad.asm': ' org 0\n jmp nowhere',
    'other.asm': '; mine',
    'game.sav': 'progress',
    'data/level.bin': 'level',
    'sources.txt': 'good.asm',
  };
  const folder = temporaryFolder(files);
  symlinkSync(join(folder, 'data'), join(folder, 'alias'), 'junction');
  expect(vblank(call.split(' '), folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(reason),
  });
  for (const [name, text] of Object.entries(files)) {
    expect(readFileSync(join(folder, name), 'utf8')).toBe(text);
  }
});

test('a failed build gives only its errors, though its output could not be reached', () => {
  const folder = temporaryFolder({ 'a.asm': ' org 0\n jmp nowhere' });
  expect(vblank(['asm6', 'a.asm', 'a.asm/game.nes'], folder).stderr).toMatch(/^a\.asm\(2\): .*\n$/);
});

// Windows lets only administrators link to files, and has no ulimit.
describe.skipIf(process.platform === 'win32')('on POSIX', () => {
  test.each([
    ['asm6 a.asm', 'a.bin', false],
    ['asm6 -l a.asm', 'a.lst', false],
    ['asm6f -m a.asm game.nes', 'game.mlb', false],
    ['z80asm -b a.asm', 'a.bin', false],
    ['z80asm -b -m -ogame.sms a.asm', 'game.map', false],
    ['asm6 a.asm game.nes', 'game.nes', true],
    ['asm6 a.asm game.nes game.txt', 'game.txt', true],
    ['z80asm -b -ogame.sms a.asm', 'game.sms', true],
  ])('%s follows a link %s out of the folder only if it is named', (call, link, isFollowed) => {
    const root = temporaryFolder({ 'game/a.asm': ' org 0\nstart: nop', far: 'old' });
    symlinkSync('../far', join(root, 'game', link));
    expect(vblank(call.split(' '), join(root, 'game')).status).toBe(0);
    expect(readFileSync(join(root, 'far'), 'utf8') !== 'old').toBe(isFollowed);
  });

  test('a ROM that runs out of room is not left half written, for make to trust', () => {
    const folder = temporaryFolder({ 'a.asm': ' org 0\n dsb 9000' });
    const call = [process.execPath, cliPath, 'asm6', 'a.asm'];
    const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 1 && exec "$@"', 'sh', ...call], {
      cwd: folder,
      encoding: 'utf8',
    });
    expect([status, existsSync(join(folder, 'a.bin'))]).toEqual([1, false]);
    expect(stderr).toContain('cannot write a.bin: the file would be too large');
  });
});

test('a ROM with the extension of a source file can be built again', () => {
  const folder = temporaryFolder({ 'game.asm': ' di\n defs 8\n ret' });
  const build = () => vblank(['z80asm', '-b', '-ogame.z80', 'game.asm'], folder).status;
  expect([build(), build()]).toEqual([0, 0]);
});
