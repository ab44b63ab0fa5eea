/** Saves what has just been played, as an input file or as a new test. */
import { existsSync, rmdirSync } from 'node:fs';
import { basename, dirname, join } from 'pathe';
import * as vscode from 'vscode';
import { findProgram, programFile } from '../../assembler/project/find-program';
import { absolutePath, disk } from '../../cli/disk';
import type { TestReport } from '../../cli/testing/results';
import { removeQuietly, saveUsersFile, writeByRename } from '../../cli/writing';
import type { RecordingAnswer } from '../../debugger/adapter/protocol';
import { activeGame } from '../debugging/sessions';
import { askCommand } from '../editor/bundled-command';
import { replayTestSource } from './replay-test';
import { requireTrust } from './trust';

async function takeRecording(): Promise<{ text: string; folder: string; program: string }> {
  const session = activeGame();
  if (!session) {
    throw new Error('no game is running; press F5 and play first');
  }
  const { text, exact }: RecordingAnswer = await session.customRequest('vblank/recording');
  if (!exact) {
    void vscode.window.showWarningMessage(
      'An input file holds only buttons. This game also had edits, a loaded state or a battery save, so it may play out differently.',
    );
  }
  const program = findProgram(absolutePath(session.configuration.program), disk);
  return {
    text,
    folder: program.kind === 'rom' ? dirname(program.path) : program.project.folder,
    program: programFile(program),
  };
}

export async function saveInput(): Promise<void> {
  const { text, folder } = await takeRecording();
  const uri = await vscode.window.showSaveDialog({
    defaultUri: vscode.Uri.file(join(folder, 'play.input')),
  });
  if (uri) {
    saveUsersFile(absolutePath(uri.fsPath), text);
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One });
  }
}

export async function saveTest(context: vscode.ExtensionContext): Promise<void> {
  if (!requireTrust()) {
    return;
  }
  const { text, folder, program } = await takeRecording();
  const filesOf = (title: string): string[] => {
    const stem =
      title
        .toLowerCase()
        .match(/[\p{L}\d]+/gu)
        ?.join('-') ?? 'play';
    return ['.test.js', '.input', '.png'].map((ending) => join(folder, 'test', stem + ending));
  };
  const title = await vscode.window.showInputBox({
    title: 'Save Play as Test',
    prompt: 'What does it show?',
    placeHolder: 'the first level can be finished',
    validateInput: (value) => {
      const clash = filesOf(value).find((path) => existsSync(path));
      return clash && `test/${basename(clash)} is there already.`;
    },
  });
  if (!title) {
    return;
  }
  const [test, input, screen] = filesOf(title);
  const isNewFolder = !existsSync(dirname(test));
  let isComplete = false;
  try {
    writeByRename(input, text);
    writeByRename(test, replayTestSource({ title, program, input, screen }));
    isComplete = await storeScreen(context, test);
  } finally {
    // A test with no screen could only fail, and would keep its name from a second try.
    if (!isComplete) {
      [test, input, screen].forEach(removeQuietly);
      if (isNewFolder && disk.list(dirname(test))?.length === 0) {
        rmdirSync(dirname(test));
      }
    }
  }
  if (isComplete) {
    await vscode.window.showTextDocument(vscode.Uri.file(test), {
      viewColumn: vscode.ViewColumn.One,
    });
  }
}

/** Runs a new test once. False if the user cancels. */
async function storeScreen(context: vscode.ExtensionContext, test: string): Promise<boolean> {
  const progress = {
    location: vscode.ProgressLocation.Notification,
    title: 'Replaying, to store the last screen',
    cancellable: true,
  };
  const report = await vscode.window.withProgress(progress, (_, token) =>
    askCommand<TestReport>(context, ['test', test, '--update'], token),
  );
  const failure = report?.tests.find(({ status }) => status === 'failed');
  if (failure) {
    throw new Error(`the replay failed, so no test was saved\n${failure.message}`);
  }
  return report !== undefined;
}
