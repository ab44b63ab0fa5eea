import * as vscode from 'vscode';
import { absolutePath } from '../../cli/disk';
import { saveUsersFile } from '../../cli/writing';

/** Writes a whole file or nothing, which `workspace.fs` does not promise on a disk that is full. */
export async function writeFile(uri: vscode.Uri, bytes: Uint8Array): Promise<void> {
  // A desktop VS Code gives the folders of its own storage a scheme of their own.
  if (uri.scheme === 'file' || uri.scheme === 'vscode-userdata') {
    saveUsersFile(absolutePath(uri.fsPath), bytes);
  } else {
    await vscode.workspace.fs.writeFile(uri, bytes);
  }
}
