/** Runs the `vblank` command on the editor's own runtime, so that no Node need be installed. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as vscode from 'vscode';

const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' };
export const SCRIPT = 'dist/cli.js';

/** For a task, whose output the user sees. */
export function bundledCommand(
  context: vscode.ExtensionContext,
  args: string[],
): vscode.ProcessExecution {
  return new vscode.ProcessExecution(process.execPath, [context.asAbsolutePath(SCRIPT), ...args], {
    env: AS_NODE,
  });
}

/**
 * What the command prints with `--json`, or undefined if it is cancelled. If it prints nothing,
 * this rejects with its messages.
 */
export async function askCommand<Answer>(
  context: vscode.ExtensionContext,
  args: string[],
  token: vscode.CancellationToken,
): Promise<Answer | undefined> {
  const child = spawn(process.execPath, [context.asAbsolutePath(SCRIPT), ...args, '--json'], {
    env: { ...process.env, ...AS_NODE },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const cancelling = token.onCancellationRequested(() => child.kill());
  let output = '';
  let messages = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (messages += text));
  await once(child, 'close').finally(() => cancelling.dispose());
  if (token.isCancellationRequested) {
    return undefined;
  }
  if (output.trim() === '') {
    const reason = messages.replace(/^vblank: error: /, '').trim();
    throw new Error(reason || `vblank ${args[0]} stopped before it had finished`);
  }
  return JSON.parse(output);
}
