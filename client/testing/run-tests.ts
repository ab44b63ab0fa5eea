import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import * as vscode from 'vscode';
import { disk, removeQuietly } from '../../cli/disk';
import type { ScreenPictures, TestReport, TestResult } from '../../cli/testing/results';
import { addLineCounts, type LineCounts } from '../../debugger/profile/coverage';
import { askCommand } from '../editor/bundled-command';
import { saveSources } from '../editor/launching';
import { itemAt, lineageOf } from './test-items';

/** A command that takes a test's file, and the titles that lead to it. */
export const STORE_SCREENS = 'vblank.storeScreens';

export class LineCoverage extends vscode.FileCoverage {
  readonly lines: vscode.StatementCoverage[];

  constructor(path: string, counts: Readonly<Record<number, number>>) {
    const lines = Object.entries(counts).map(
      ([line, count]) =>
        new vscode.StatementCoverage(count, new vscode.Position(Number(line) - 1, 0)),
    );
    const covered = lines.filter(({ executed }) => executed).length;
    super(vscode.Uri.file(path), new vscode.TestCoverageCount(covered, lines.length));
    this.lines = lines;
  }
}

/** Runs `vblank test`, with any further flags, for each file or test that is asked for. */
export async function runTests(
  context: vscode.ExtensionContext,
  controller: vscode.TestController,
  request: vscode.TestRunRequest,
  flags: readonly string[] = [],
): Promise<void> {
  if (!(await requireTrust())) {
    return;
  }
  await saveSources();
  const run = controller.createTestRun(request);
  const { token } = run;
  const everything = [...controller.items].map(([, file]) => file);
  const items = (request.include ?? everything).filter((item) => !request.exclude?.includes(item));
  const isCovered = request.profile?.kind === vscode.TestRunProfileKind.Coverage;
  const lcov = join(tmpdir(), `vblank-${process.pid}-${Date.now()}.info`);
  const coverage: LineCounts = {};
  items.flatMap(leavesOf).forEach((item) => run.enqueued(item));
  for (const item of items) {
    if (token.isCancellationRequested) {
      break;
    }
    const [file, outermost] = lineageOf(item);
    const name = outermost ? [`--name=^${outermost.label.replace(/[^\w\s]/g, '\\$&')}$`] : [];
    leavesOf(item).forEach((leaf) => run.started(leaf));
    try {
      const args = ['test', file.id, ...name, ...flags, ...(isCovered ? ['--lcov', lcov] : [])];
      const report = await askCommand<TestReport>(context, args, token);
      const asked = report?.tests.filter(
        ({ path }) => !outermost || path.length === 0 || path[0] === outermost.label,
      );
      asked?.forEach((result) => record(run, itemAt(controller, file, result.path), result));
      // The output goes to a terminal, which needs both halves of a line break.
      run.appendOutput(report?.output.replace(/\r?\n/g, '\r\n') ?? '');
      addLineCounts(coverage, report?.coverage ?? {});
    } catch (error) {
      leavesOf(item).forEach((leaf) =>
        run.errored(leaf, new vscode.TestMessage((error as Error).message)),
      );
    }
  }
  removeQuietly(lcov);
  Object.entries(coverage).forEach(([path, counts]) =>
    run.addCoverage(new LineCoverage(path, counts)),
  );
  run.end();
}

async function requireTrust(): Promise<boolean> {
  if (!vscode.workspace.isTrusted) {
    await vscode.window.showWarningMessage(
      "A game's tests are programs, so they run only in a trusted workspace.",
    );
  }
  return vscode.workspace.isTrusted;
}

function leavesOf(item: vscode.TestItem): vscode.TestItem[] {
  return item.children.size === 0
    ? [item]
    : [...item.children].flatMap(([, child]) => leavesOf(child));
}

function record(
  run: vscode.TestRun,
  item: vscode.TestItem,
  { status, milliseconds, message = '', line = 1, pictures }: TestResult,
): void {
  if (status === 'passed') {
    run.passed(item, milliseconds);
  } else if (status === 'skipped') {
    run.skipped(item);
  } else {
    const text = stripVTControlCharacters(message);
    const failure = new vscode.TestMessage(pictures ? illustrated(text, pictures, item) : text);
    failure.location = item.uri && new vscode.Location(item.uri, new vscode.Position(line - 1, 0));
    run.failed(item, failure, milliseconds);
  }
}

/** The message, a link that accepts the new screen, and the screens side by side. */
function illustrated(
  text: string,
  { stored, actual, difference }: ScreenPictures,
  item: vscode.TestItem,
): vscode.MarkdownString {
  const columns = Object.entries({ Stored: stored, Now: actual, Difference: difference }).flatMap(
    ([title, path]) => {
      const png = path && disk.read(path);
      return png ? [{ title, data: Buffer.from(png).toString('base64') }] : [];
    },
  );
  const rows = [
    columns.map(({ title }) => title),
    columns.map(() => '---'),
    columns.map(({ title, data }) => `![${title}](data:image/png;base64,${data})`),
  ];
  const table = rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  const [file, ...tests] = lineageOf(item);
  const query = encodeURIComponent(JSON.stringify([file.id, tests.map(({ label }) => label)]));
  const link = `[Store this test's screens](<command:${STORE_SCREENS}?${query}>)`;
  const markdown = new vscode.MarkdownString().appendText(text);
  markdown.isTrusted = { enabledCommands: [STORE_SCREENS] };
  return markdown.appendMarkdown(`\n\n${link}\n\n${table}`);
}
