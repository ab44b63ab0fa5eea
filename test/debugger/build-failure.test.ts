import { join } from 'pathe';
import { describe, expect, test } from 'vitest';
import { temporaryFolder, writeFiles } from '../support/command';
import { misleadingFailures, projectOf } from './support/failed-builds';
import { Session } from './support/session';

// Windows allows no colon in a name.
describe.skipIf(process.platform === 'win32')('a refused launch', () => {
  test.each(misleadingFailures)(
    'counts rightly with $name',
    async ({ folder, source, summary }) => {
      const project = join(temporaryFolder(), folder);
      writeFiles(project, projectOf(source));
      await expect(new Session(project).launch()).rejects.toMatchObject({ message: summary });
    },
  );

  test('is not put down to a build by the name of a missing file', async () => {
    const session = new Session(join(temporaryFolder(), 'odd: error: name.nes'));
    await expect(session.launch()).rejects.not.toThrow('The build failed');
    expect(session.events.map(({ event }) => event)).not.toContain('vblank/buildFailed');
  });
});
