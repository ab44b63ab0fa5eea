import * as vscode from 'vscode';

/** Runs the `vblank` command on the editor's own runtime, so that no Node need be installed. */
export function bundledCommand(
  context: vscode.ExtensionContext,
  args: string[],
): vscode.ProcessExecution {
  const script = context.asAbsolutePath('dist/cli.js');
  return new vscode.ProcessExecution(process.execPath, [script, ...args], {
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
}
