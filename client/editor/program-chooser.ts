import * as vscode from 'vscode';
import {
  AmbiguousProgramError,
  findProgram,
  programFile,
} from '../../assembler/project/find-program';
import {
  consoleOf,
  NoProgramError,
  type Project,
  projectFile,
} from '../../assembler/project/project';
import { absolutePath, disk } from '../../cli/disk';
import { consoleTitles } from '../../hardware/console';

/** Settles which program a command is about. Where there is a choice it asks, but only once. */
export class ProgramChooser {
  constructor(private readonly memory: vscode.Memento) {}

  /**
   * The path of a program: the given one's, or that of the file being edited, or the folder's.
   * Undefined if the user declines to choose. Rejects with the reason if there is none.
   */
  async choose(given?: string, folder?: vscode.WorkspaceFolder): Promise<string | undefined> {
    const starts = given === undefined ? startingPoints(folder) : [given];
    let failure = new NoProgramError('open an NES or Master System project first');
    for (const start of starts) {
      try {
        return await this.resolve(absolutePath(start));
      } catch (error) {
        if (!(error instanceof NoProgramError)) {
          throw error;
        }
        failure = error;
      }
    }
    throw failure;
  }

  private async resolve(path: string): Promise<string | undefined> {
    try {
      return programFile(findProgram(path, disk));
    } catch (error) {
      if (error instanceof AmbiguousProgramError) {
        return this.ask(error.choices);
      }
      throw error;
    }
  }

  private async ask(choices: readonly Project[]): Promise<string | undefined> {
    const key = `program:${choices.map(projectFile).sort().join('\n')}`;
    const remembered = this.memory.get<string>(key);
    if (remembered !== undefined) {
      return remembered;
    }
    const items = choices.map((project) => ({
      label: project.name,
      description: consoleTitles[consoleOf(project.dialect)],
      detail: vscode.workspace.asRelativePath(projectFile(project)),
      path: projectFile(project),
    }));
    const picked = await vscode.window.showQuickPick(items, {
      title: 'Which game?',
      placeHolder: 'VBlank remembers this. To run another, open its entry file first.',
    });
    await this.memory.update(key, picked?.path);
    return picked?.path;
  }
}

function startingPoints(folder: vscode.WorkspaceFolder | undefined): string[] {
  const { activeTextEditor, visibleTextEditors, tabGroups } = vscode.window;
  const tab = tabGroups.activeTabGroup.activeTab?.input;
  const uris = [
    activeTextEditor?.document.uri,
    tab instanceof vscode.TabInputCustom ? tab.uri : undefined,
    ...visibleTextEditors.map((editor) => editor.document.uri),
    ...(folder ? [folder] : (vscode.workspace.workspaceFolders ?? [])).map(({ uri }) => uri),
  ];
  return uris.flatMap((uri) => (uri?.scheme === 'file' ? [uri.fsPath] : []));
}
