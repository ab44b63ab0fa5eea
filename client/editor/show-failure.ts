/** Tells the user why a command failed, in the one line that a notification has room for. */
import { basename } from 'pathe';
import * as vscode from 'vscode';
import { findProjects } from '../../assembler/project/find-projects';
import { NoProgramError, ProgramError } from '../../assembler/project/project';
import { absolutePath, disk } from '../../cli/disk';
import { counted } from '../../hardware/numbers';
import { messageOf } from '../messages/calls';

type Place = NonNullable<ProgramError['place']>;

/** How the command heads each error of a build. The source line under it is indented. */
const BUILD_ERROR = /^(\S.*?):(\d+):(\d+): error: (.*)/gm;

export function showFailure(error: unknown): void {
  const message = messageOf(error).trim();
  const buildErrors = [...message.matchAll(BUILD_ERROR)];
  if (error instanceof ProgramError && error.place) {
    goTo(error.place);
    notify(located(error.place, error.reason));
  } else if (buildErrors[0]?.index === 0) {
    const [, path, line, column, reason] = buildErrors[0];
    const place = { path: absolutePath(path), line: Number(line), column: Number(column) };
    const count = counted(buildErrors.length, 'error');
    notify(`The build failed with ${count}: ${located(place, reason)}`, {
      'Go to Error': () => goTo(place),
    });
  } else if (error instanceof NoProgramError && !hasProject()) {
    notify(message, {
      'New Project': () => vscode.commands.executeCommand('vblank.newProject'),
      'Open Sample': () => vscode.commands.executeCommand('vblank.openSample'),
    });
  } else {
    const [first, ...rest] = message.split(/\r?\n/);
    const showAll = (): unknown =>
      vscode.window.showErrorMessage(first, { modal: true, detail: rest.join('\n') });
    notify(first, rest.length > 0 ? { Details: showAll } : {});
  }
}

function notify(text: string, buttons: Readonly<Record<string, () => unknown>> = {}): void {
  void vscode.window
    .showErrorMessage(`VBlank: ${text}`, ...Object.keys(buttons))
    .then((title) => title && buttons[title]());
}

function located({ path, line, column }: Place, reason: string): string {
  return `${basename(path)}:${line}:${column}: ${reason}`;
}

function goTo({ path, line, column }: Place): void {
  const cursor = new vscode.Position(line - 1, column - 1);
  const selection = new vscode.Range(cursor, cursor);
  void vscode.window.showTextDocument(vscode.Uri.file(path), { selection });
}

function hasProject(): boolean {
  return (vscode.workspace.workspaceFolders ?? []).some(
    ({ uri }) => findProjects(absolutePath(uri.fsPath), disk).projects.length > 0,
  );
}
