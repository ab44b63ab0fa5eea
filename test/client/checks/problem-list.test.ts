import { expect, test, vi } from 'vitest';
import { ProblemList } from '../../../client/checks/problem-list';
import { EventEmitter, languages, Range, Uri, workspace } from '../vscode-stand-in';

vi.mock('vscode', () => import('../vscode-stand-in'));

const FILE = '/game/main.asm';

/** Where a report on line 5, counted from 0 as the editor does, is shown after an edit. */
function linesAfter(range, text) {
  const edits = new EventEmitter();
  let shown;
  workspace.onDidChangeTextDocument = edits.event;
  languages.createDiagnosticCollection = () => ({ clear() {}, set: (all) => (shown = all) });
  new ProblemList().add(FILE, { rule: 'rule', message: '', file: FILE, line: 6, column: 3 });
  edits.fire({
    document: { uri: Uri.file(FILE) },
    contentChanges: [{ range: new Range(...range), text }],
  });
  return shown.map(([, [diagnostic]]) => diagnostic.range.start.line);
}

test.each([
  ['typing above it', [2, 0, 2, 0], 'nop', [5]],
  ['new lines above it', [2, 4, 2, 4], '\n\n', [7]],
  ['a line put just before it', [5, 0, 5, 0], '  nop\n', [6]],
  ['deleting the line before it', [4, 0, 5, 0], '', [4]],
  ['deleting three lines before it', [2, 0, 5, 0], '', [2]],
  ['an edit below it', [6, 0, 8, 0], '', [5]],
  ['joining it to the line before', [4, 5, 5, 0], '', []],
  ['commenting it out', [5, 0, 5, 0], ';', []],
  ['deleting its line', [5, 0, 6, 0], '', []],
])('a report follows %s', (_, range, text, lines) => {
  expect(linesAfter(range, text)).toEqual(lines);
});
