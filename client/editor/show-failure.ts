import * as vscode from 'vscode';
import { ProgramError } from '../../assembler/project/project';
import { messageOf } from '../messages/calls';

/** Tells the user why a command failed, and shows the place in a `vblank.json` if there is one. */
export function showFailure(error: unknown): void {
  const place = error instanceof ProgramError ? error.place : undefined;
  if (place) {
    const cursor = new vscode.Position(place.line - 1, place.column - 1);
    const selection = new vscode.Range(cursor, cursor);
    void vscode.window.showTextDocument(vscode.Uri.file(place.path), { selection });
  }
  void vscode.window.showErrorMessage(`VBlank: ${messageOf(error)}`);
}
