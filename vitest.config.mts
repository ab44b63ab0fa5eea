import { defineConfig } from 'vitest/config';

const viewerTests = 'test/browser/viewers*.test.ts';

/** Each file of these starts a VS Code, so they take turns, after everything else. */
const inTurn = (groupOrder: number): object => ({
  fileParallelism: false,
  sequence: { groupOrder },
});

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 240_000,
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/browser/**'] },
      },
      {
        extends: true,
        test: {
          name: 'browser',
          include: ['test/browser/*.test.ts'],
          exclude: [viewerTests],
          ...inTurn(1),
        },
      },
      // These would take `npm test` past its quarter of an hour, so `npm run test:viewers` runs them.
      { extends: true, test: { name: 'viewers', include: [viewerTests], ...inTurn(2) } },
    ],
  },
});
