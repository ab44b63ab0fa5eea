import * as vscode from 'vscode';

/** Whether a game's tests may run. If they may not, the user is told why. */
export function requireTrust(): boolean {
  if (!vscode.workspace.isTrusted) {
    void vscode.window.showWarningMessage(
      "A game's tests are programs, so they run only in a trusted workspace.",
    );
  }
  return vscode.workspace.isTrusted;
}
