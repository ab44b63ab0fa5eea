import { expect, test, vi } from 'vitest';
import { saveSources } from '../../../client/editor/sources';

const workspace = vi.hoisted(() => ({ textDocuments: [] }));
vi.mock('vscode', () => ({ workspace }));

test("a build saves the project's source and settings, and nothing else", async () => {
  const saved = [];
  const languages = { '/a.asm': 'asm6', '/vblank.json': 'json', '/notes.json': 'json' };
  workspace.textDocuments = Object.entries(languages).map(([path, languageId]) => ({
    uri: { path },
    languageId,
    isDirty: true,
    save: () => saved.push(path),
  }));
  await saveSources();
  expect(saved).toEqual(['/a.asm', '/vblank.json']);
});
