import * as vscode from 'vscode';

export function registerManual(context: vscode.ExtensionContext): void {
  const contents = vscode.Uri.joinPath(context.extensionUri, 'docs', 'README.md');
  context.subscriptions.push(
    vscode.commands.registerCommand('vblank.openManual', () =>
      vscode.commands.executeCommand('markdown.showPreview', contents),
    ),
  );
}
