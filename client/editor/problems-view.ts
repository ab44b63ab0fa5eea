import * as vscode from 'vscode';

/** `workbench.actions.view.problems` would not do: it shuts the view if that has the focus. */
export function showProblems(): void {
  void vscode.commands.executeCommand('workbench.action.problems.focus');
}
