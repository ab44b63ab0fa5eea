/** Quick fixes: the assembler's own cures, and ways to turn a warning off. */
import { modify } from 'jsonc-parser';
import {
  type CodeAction,
  CodeActionKind,
  type Range,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Diagnostic, Fix } from '../../assembler/diagnostic';
import { decode, detectEncoding } from '../../assembler/encoding';
import { IGNORE_COMMENT } from '../../assembler/silencing';
import type { Analysis } from '../analysis/analysis';
import type { Document } from '../analysis/document';
import { rangeOnLine } from '../analysis/ranges';
import { place } from './diagnostics';
import { certainDiagnostics } from './missing-context';

export function codeActions(document: Document, range: Range): CodeAction[] {
  const { analysis } = document;
  const asked = document.lines(range.start.line, range.end.line);
  const isHere = ({ range: blamed }: Diagnostic): boolean =>
    blamed?.file === asked.file && blamed.start <= asked.end && blamed.end >= asked.start;
  const actions = certainDiagnostics(analysis)
    .filter(isHere)
    .flatMap((diagnostic) => {
      const cures = (diagnostic.fixes ?? []).map((fix, index) => ({
        title: fix.title,
        edit: editOf(analysis, fix),
        isPreferred: index === 0,
      }));
      const silencers = diagnostic.severity === 'warning' ? silence(document, diagnostic) : [];
      const diagnostics = [place(analysis, diagnostic).diagnostic];
      return [...cures, ...silencers].map((action) => ({
        ...action,
        kind: CodeActionKind.QuickFix,
        diagnostics,
      }));
    });
  // A fault in a macro's body is reported for each call.
  const byEdit = new Map(actions.map((action) => [JSON.stringify(action.edit), action]));
  return [...byEdit.values()];
}

function editOf(analysis: Analysis, { edits }: Fix): WorkspaceEdit {
  const changes: Record<string, TextEdit[]> = {};
  for (const { range, text } of edits) {
    const location = analysis.locationOf(range);
    (changes[location.uri] ??= []).push({ range: location.range, newText: text });
  }
  return { changes };
}

function silence(document: Document, { rule, range }: Diagnostic): CodeAction[] {
  const line = document.source.lineAt(range?.start ?? 0);
  const forLine = {
    title: `Turn off ${rule} for this line`,
    edit: { changes: { [document.uri]: [ignoreComment(document, line, rule)] } },
  };
  const edit = projectEdit(document.analysis, rule);
  return edit ? [forLine, { title: `Turn off ${rule} for the project`, edit }] : [forLine];
}

function ignoreComment(document: Document, line: number, rule: string): TextEdit {
  const { text, comment } = document.line(line);
  const listed = new RegExp(`${IGNORE_COMMENT}:?\\s+`).exec(comment?.text ?? '');
  if (comment && listed) {
    const start = comment.start + listed.index + listed[0].length;
    return { range: rangeOnLine(line, { start, end: start }), newText: `${rule}, ` };
  }
  return {
    range: rangeOnLine(line, { start: text.trimEnd().length, end: text.length }),
    newText: ` ; ${IGNORE_COMMENT} ${rule}`,
  };
}

function projectEdit({ build, surroundings }: Analysis, rule: string): WorkspaceEdit | undefined {
  const { configFile } = build.project;
  const bytes = configFile === undefined ? undefined : surroundings.files.read(configFile);
  if (configFile === undefined || !bytes) {
    return undefined;
  }
  const text = decode(bytes, detectEncoding(bytes));
  const config = TextDocument.create('', 'json', 0, text);
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  const edits = modify(text, ['rules', rule], 'off', { formattingOptions }).map(
    ({ offset, length, content }) => ({
      range: { start: config.positionAt(offset), end: config.positionAt(offset + length) },
      newText: content,
    }),
  );
  return { changes: { [surroundings.uriOf(configFile)]: edits } };
}
