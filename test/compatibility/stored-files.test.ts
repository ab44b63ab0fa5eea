/** Files as each version stored them. The fixtures are never changed, only added to. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { open } from '../../cli/library';
import { INPUT_VERSION } from '../../emulator/input-script';
import { SAVE_STATE_VERSION } from '../../emulator/save-state';
import { stateFields } from './state-fields';

const versionsUpTo = (latest) => Array.from({ length: latest }, (_, index) => index + 1);
const countOf = (game) => game.read('save', 0)[0];

describe.each(['nes', 'sms'])('on %s', (name) => {
  const project = `test/compatibility/fixtures/${name}`;

  test.each(versionsUpTo(INPUT_VERSION))('input of version %i plays', async (version) => {
    const game = await open(project);
    game.play(`${project}/version-${version}.input`);
    expect([game.frame, countOf(game)]).toEqual([30, 10]);
  });

  test.each(versionsUpTo(SAVE_STATE_VERSION))('a state of version %i runs on', async (version) => {
    const game = await open(project);
    expect(game.restore(readFileSync(`${project}/version-${version}.state`))).toBeUndefined();
    expect([game.frame, countOf(game)]).toEqual([35, 15]);
    // Its button is still down.
    game.run(4);
    expect(countOf(game)).toBe(19);
  });

  test('a battery save loads, and is written back the same', async () => {
    const battery = new Uint8Array(readFileSync(`${project}/counter.sav`));
    const game = await open(project, { battery });
    game.run(5);
    expect(countOf(game)).toBe(10);
    expect(Buffer.compare(game.battery(), battery)).toBe(0);
  });
});

// A field that is not found reads as zero, so a careless renaming would spoil states in silence.
test('states have the fields that are listed for their version', () => {
  const listed = readFileSync(
    `test/compatibility/fixtures/fields-${SAVE_STATE_VERSION}.txt`,
    'utf8',
  );
  expect(stateFields()).toEqual(listed.trim().split(/\r?\n/));
});
