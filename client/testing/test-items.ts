/** Finds a game's tests for the Test Explorer, by reading them. Nothing is run. */
import { dirname } from 'pathe';
import * as vscode from 'vscode';
import { decode } from '../../assembler/encoding';
import { absolutePath, disk } from '../../cli/disk';

const importsLibrary = /(?:from|require\()\s*['"]vblank['"]/;
const importsNeighbour = /(?:from|require\()\s*['"](\.[^'"]+)['"]/g;
/** Tests at the top level whose names are plain text. Others appear once they have run. */
const declaration = /^(?:test|it|describe|suite)(?:\.\w+)?\(\s*(['"`])((?:\\.|(?!\1)[^\\$])*)\1/;

function textOf(path: string): string {
  return decode(disk.read(path) ?? new Uint8Array(), 'utf-8');
}

/** Adds a file and its tests, or removes it if it is not a game's. */
export function refreshFile(controller: vscode.TestController, uri: vscode.Uri): void {
  const path = absolutePath(uri.fsPath);
  const text = textOf(path);
  const neighbours = [...text.matchAll(importsNeighbour)].map(([, name]) =>
    textOf(absolutePath(`${dirname(path)}/${name}`)),
  );
  if (![text, ...neighbours].some((source) => importsLibrary.test(source))) {
    controller.items.delete(path);
    return;
  }
  const file =
    controller.items.get(path) ??
    controller.createTestItem(path, vscode.workspace.asRelativePath(uri), uri);
  controller.items.add(file);
  file.children.replace([]);
  for (const [line, source] of text.split('\n').entries()) {
    const name = declaration.exec(source)?.[2].replace(/\\(.)/g, '$1');
    if (name !== undefined) {
      itemAt(controller, file, [name]).range = new vscode.Range(line, 0, line, 0);
    }
  }
}

/** The item that a path of names leads to from a file, made if need be. */
export function itemAt(
  controller: vscode.TestController,
  file: vscode.TestItem,
  names: readonly string[],
): vscode.TestItem {
  let item = file;
  for (const name of names) {
    const child = item.children.get(name) ?? controller.createTestItem(name, name, file.uri);
    item.children.add(child);
    item = child;
  }
  return item;
}

/** The item's file, and then each item down to itself. */
export function lineageOf(item: vscode.TestItem): vscode.TestItem[] {
  return item.parent ? [...lineageOf(item.parent), item] : [item];
}
