import * as vscode from 'vscode';

/** Writes a setting where the value in force comes from, or the change would be hidden. */
export async function changeWhereSet(
  settings: vscode.WorkspaceConfiguration,
  name: string,
  value: unknown,
): Promise<void> {
  const { Workspace, Global } = vscode.ConfigurationTarget;
  const isInWorkspace = settings.inspect(name)?.workspaceValue !== undefined;
  await settings.update(name, value, isInWorkspace ? Workspace : Global);
}
