import * as vscode from 'vscode';
import type { Problem } from '../../debugger/checks/problem';

/** A problem that a debug session found has the moment to go back to. */
export interface ListedProblem extends Omit<Problem, 'time'> {
  readonly moment?: { readonly session: vscode.DebugSession; readonly time: number };
}

export interface Entry {
  readonly program: string;
  readonly uri: vscode.Uri;
  readonly problem: ListedProblem;
  readonly diagnostic: vscode.Diagnostic;
}

/**
 * The hardware checks' reports in the Problems view. A report outlives its game, follows its line
 * through edits, and goes when that line is changed or the program is run again.
 */
export class ProblemList implements vscode.Disposable {
  private entries: Entry[] = [];
  private readonly collection = vscode.languages.createDiagnosticCollection('vblank-checks');
  private readonly editing = vscode.workspace.onDidChangeTextDocument((event) =>
    this.follow(event),
  );

  add(program: string, problem: ListedProblem): void {
    const { file = program, line = 1, column = 1, endColumn = Number.MAX_SAFE_INTEGER } = problem;
    const range = new vscode.Range(line - 1, column - 1, line - 1, endColumn - 1);
    const diagnostic = new vscode.Diagnostic(
      range,
      problem.message,
      vscode.DiagnosticSeverity.Warning,
    );
    diagnostic.source = 'vblank';
    diagnostic.code = { value: problem.rule, target: this.linkTo(problem.rule) };
    this.entries.push({ program, uri: vscode.Uri.file(file), problem, diagnostic });
    this.publish();
  }

  remove(isRemoved: (entry: Entry) => boolean): void {
    this.entries = this.entries.filter((entry) => !isRemoved(entry));
    this.publish();
  }

  onLine(uri: vscode.Uri, line: number): Entry[] {
    return this.entries.filter(
      (entry) => entry.uri.fsPath === uri.fsPath && entry.diagnostic.range.start.line === line,
    );
  }

  dispose(): void {
    this.collection.dispose();
    this.editing.dispose();
  }

  /** The rule's entry in the manual that comes with the extension. */
  private linkTo(rule: string): vscode.Uri {
    const args = encodeURIComponent(JSON.stringify([rule]));
    return vscode.Uri.parse(`command:vblank.explainCheck?${args}`);
  }

  private follow({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const own = this.entries.filter(({ uri }) => uri.fsPath === document.uri.fsPath);
    const edited = new Set<Entry>();
    for (const { range, text } of contentChanges) {
      const addedLines = text.split('\n').length - 1 - (range.end.line - range.start.line);
      for (const entry of own) {
        const { start, end } = entry.diagnostic.range;
        if (isAbove(start.line, range, text)) {
          entry.diagnostic.range = new vscode.Range(
            start.translate(addedLines),
            end.translate(addedLines),
          );
        } else if (range.start.line <= start.line) {
          edited.add(entry);
        }
      }
    }
    if (own.length > 0) {
      this.remove((entry) => edited.has(entry));
    }
  }

  private publish(): void {
    this.collection.clear();
    this.collection.set(this.entries.map(({ uri, diagnostic }) => [uri, [diagnostic]]));
  }
}

/** Whether putting `text` in place of a range leaves a line whole, and only moves it. */
function isAbove(line: number, { start, end }: vscode.Range, text: string): boolean {
  const leavesLineBreak = text === '' ? start.character === 0 : text.endsWith('\n');
  return end.line < line || (end.line === line && end.character === 0 && leavesLineBreak);
}
