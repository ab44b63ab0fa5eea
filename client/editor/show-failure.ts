/** Tells the user why a command failed, in the one line that a notification has room for. */
import * as vscode from 'vscode';
import { findProjects } from '../../assembler/project/find-projects';
import { NoProgramError, ProgramError } from '../../assembler/project/project';
import type { SourcePlace } from '../../assembler/source-file';
import { absolutePath, disk } from '../../cli/disk';
import { briefError, type BuildError, summarizeBuildErrors } from '../../debugger/build-failure';
import { messageOf } from '../messages/calls';

/**
 * How the command heads an error or a note; the source line under it is indented. The kind is the
 * first that follows a place, since a message may quote another heading.
 */
const HEADING = /^(\S.*?):(\d+):(\d+): (error|note): (.*)/gm;

export function showFailure(error: unknown): void {
  const message = messageOf(error).trim();
  const buildErrors = buildErrorsIn(message);
  if (error instanceof ProgramError && error.place) {
    goTo(error.place);
    notify(briefError({ place: error.place, reason: error.reason }));
  } else if (buildErrors.length > 0) {
    notify(summarizeBuildErrors(buildErrors), { 'Go to Error': () => goTo(buildErrors[0].place) });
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

/** The command runs as another process, so its report is all that there is of a failed build. */
function buildErrorsIn(report: string): BuildError[] {
  const headings = [...report.matchAll(HEADING)];
  if (headings[0]?.index !== 0) {
    return [];
  }
  return headings
    .filter(([, , , , kind]) => kind === 'error')
    .map(([, path, line, column, , reason]) => ({
      place: { path: absolutePath(path), line: Number(line), column: Number(column) },
      reason,
    }));
}

function goTo({ path, line, column }: SourcePlace): void {
  const cursor = new vscode.Position(line - 1, column - 1);
  const selection = new vscode.Range(cursor, cursor);
  void vscode.window.showTextDocument(vscode.Uri.file(path), { selection });
}

function hasProject(): boolean {
  return (vscode.workspace.workspaceFolders ?? []).some(
    ({ uri }) => findProjects(absolutePath(uri.fsPath), disk).projects.length > 0,
  );
}
