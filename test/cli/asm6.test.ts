import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { temporaryFolder, vblank } from '../support/command';

function run(files, ...args) {
  const folder = temporaryFolder(files);
  const read = (name, encoding = 'utf8') => readFileSync(join(folder, name), encoding);
  return { ...vblank(args, folder), folder, read };
}

describe('the command line', () => {
  test('finds the source without its extension, and names the output after it', () => {
    const source = 'org 0\nifdef PAL\njmp e\nendif\ne:';
    const { status, stdout, read } = run({ 'game.s': source }, 'asm6', 'game', '-dPAL');
    expect([status, read('game.bin', 'hex')]).toEqual([0, '4c0300']);
    expect(stdout).toBe('pass 1..\npass 2..\ngame.bin written (3 bytes).\n');
  });

  test("prints errors in the originals' form, and removes the old output", () => {
    const files = {
      'a.asm': 'org 0\nmacro m\n\ndb 300\nendm\nm\nrept 1\nlda\nendr\n',
      'a.nes': 'old',
    };
    const { status, stderr, folder } = run(files, 'asm6f', '-q', 'a.asm', 'a.nes');
    expect(stderr).toMatch(/^a\.asm\(6\):m\(2\): 300 .*\na\.asm\(9\):REPT\(1\): LDA .*\n$/);
    expect([status, existsSync(join(folder, 'a.nes'))]).toEqual([1, false]);
  });

  test('prints warnings unless a comment turns them off', () => {
    const source = 'org 0\nsta #1\nsta #2 ; vblank-ignore lost-immediate';
    const { status, stdout, stderr } = run({ 'a.asm': source }, 'asm6', '-q', 'a.asm');
    expect(stderr).toMatch(/^a\.asm\(2\): warning: .* \[lost-immediate\]\n$/);
    expect([status, stdout]).toEqual([0, '']);
  });

  test.each([
    [['asm6'], 2, 'a source file is needed'],
    [['asm6', '-n', 'a.asm'], 2, 'only asm6f has it'],
    [['asm6', 'a.asm', 'b', 'c', 'd'], 2, "'d' is one name too many"],
    [['asm6', 'gone'], 1, 'cannot find gone'],
    [['asm6', 'a.asm', 'no/such/folder.nes'], 1, 'cannot write no/such/folder.nes'],
    [['asm6', 'a.asm', 'a.asm'], 2, 'is an input'],
  ])('refuses %j', (args, status, words) => {
    const result = run({ 'a.asm': 'nop' }, ...args);
    expect(result).toMatchObject({ status, stderr: expect.stringContaining(words) });
    expect(result.read('a.asm')).toBe('nop');
  });

  test('has help with an example', () => {
    expect(vblank(['asm6f', '--help']).stdout).toMatch(/-m .*Mesen[^]*Example:\n {2}vblank asm6f/);
  });
});

describe('further files', () => {
  const files = {
    'a.asm': [
      'inesprg 2',
      'SAVE = $6010',
      'n equ 1',
      'enum $20',
      'timer dsb 1',
      'ende',
      'macro m p',
      ' lda #p+n ; add',
      'endm',
      ' org $8000',
      'reset: m 2 ; start',
      '- db 1,2,3,4,5,6,7,8,9',
      ' pad $c000',
      'ignorenl',
      'hidden:',
      'endinl',
      'nmi: rti',
      '',
    ].join('\n'),
  };

  test('a listing', () => {
    const rows = run(files, 'asm6f', '-l', 'a.asm').read('a.lst').split('\n');
    expect(rows.slice(9, 12)).toEqual([
      `\t ${' '.repeat(27)} org $8000`,
      `08000 A9 03${' '.repeat(21)}reset: m 2 ; start`,
      '08002 01 02 03 04 05 06 07 08.. - db 1,2,3,4,5,6,7,8,9',
    ]);
  });

  test('a listing with expansions, which asm6f makes only if a listing is asked for', () => {
    expect(run(files, 'asm6f', '-L', 'a.asm', 'a.nes', 'my.txt').read('my.txt')).toContain(
      `08000 A9 03${' '.repeat(21)} lda #2+1 ; add\n`,
    );
    expect(readdirSync(run(files, 'asm6f', '-L', 'a.asm').folder)).toEqual(['a.asm', 'a.bin']);
  });

  test('a listing of a failed build', () => {
    expect(run({ 'a.asm': 'org 0\nlda\n' }, 'asm6', '-L', 'a.asm').read('a.lst')).toMatch(
      /^ {32}org 0\n00000 .* lda\n\*\*\* LDA needs an operand/,
    );
  });

  test('labels for FCEUX, Mesen and Lua, and a code and data log', () => {
    const { read } = run(files, 'asm6f', '-n', '-m', '-f', '-c', '-l', 'a.asm', 'game.nes');
    expect(read('game.nes.ram.nl')).toBe('$6010#SAVE#\n$0000#_ASM6F#\n$0020#timer#\n');
    expect(read('game.nes.0.nl')).toBe('$8002#-#\n$8000#reset#\n');
    expect(read('game.nes.1.nl')).toBe('$C000#nmi#\n');
    expect(read('game.mlb').split('\n')).toEqual([
      'NesPrgRom:0000:reset: start',
      'NesPrgRom:4000:nmi',
      'NesInternalRam:0001:n',
      'NesInternalRam:0020:timer',
      'NesSaveRam:0010:SAVE',
      'NesWorkRam:0010:SAVE',
      '',
    ]);
    expect(read('game.lua')).toContain('hidden = 0xC000\nnmi = 0xC000\nreset = 0x8000\n');
    expect(read('a.cdl', 'hex')).toBe(`0101${'02'.repeat(9)}${'00'.repeat(0x4000 - 11)}01`);
  });

  test('labels for the older Mesen', () => {
    expect(run(files, 'asm6f', '-M', 'a.asm').read('a.mlb')).toMatch(
      /^P:0000:reset\n[^]*R:0020:timer\n/,
    );
  });
});
