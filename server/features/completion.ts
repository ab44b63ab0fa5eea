/** What may be typed at a place: an operation, a symbol in scope, a register or a path. */
import { basename, dirname, resolve } from 'pathe';
import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionList,
  MarkupKind,
  type TextEdit,
} from 'vscode-languageserver';
import { isAssemblyFile } from '../../assembler/project/guess-dialect';
import type { BuildSymbol } from '../../assembler/symbols';
import { ioRegisters } from '../../hardware/io-registers';
import { hex } from '../../hardware/numbers';
import type { Cursor } from '../analysis/cursor';
import { type Document, rangeOnLine } from '../analysis/document';
import type { Keyword } from '../analysis/language';
import { isOuter } from '../analysis/routines';
import { Scope } from '../analysis/scope';
import { describeRegister } from './hover/registers';
import { commentOn } from './hover/symbols';
import { bestMatches } from './matching';
import { detailOf } from './outline';

/** With more symbols than this to offer, the editor is told to ask again as the word grows. */
const MOST_SYMBOLS = 100;

const itemKinds: Readonly<Record<BuildSymbol['kind'], CompletionItemKind>> = {
  label: CompletionItemKind.Function,
  variable: CompletionItemKind.Variable,
  constant: CompletionItemKind.Constant,
  text: CompletionItemKind.Constant,
  macro: CompletionItemKind.Method,
  parameter: CompletionItemKind.Variable,
};

export function completion(cursor: Cursor): CompletionList {
  const { line, statement, position, document } = cursor;
  const column = position.character;
  const current = line.tokens.find(({ start, end }) => start < column && column <= end);
  const { operation, label } = statement;
  const isInOperands = operation !== undefined && operation.end < column;
  const keyword = isInOperands ? document.analysis.language.keyword(operation.text) : undefined;
  if (current?.kind === 'comment') {
    return { isIncomplete: false, items: [] };
  }
  if (
    operation &&
    keyword?.role === 'include' &&
    !line.text.slice(operation.end, column).includes(',')
  ) {
    const written = line.text.slice(operation.end, column).replace(/^\s*"?/, '');
    const name = /[^\\/]*$/.exec(written)?.[0] ?? '';
    const offers = written.includes('"')
      ? []
      : paths(document, keyword, written.slice(0, written.length - name.length));
    return replacing(cursor, name, offers);
  }
  if (current?.kind === 'string' || current?.kind === 'number') {
    return { isIncomplete: false, items: [] };
  }
  const word = /[#.]?[\w@.]*$/.exec(line.text.slice(statement.start, column))?.[0] ?? '';
  if (isInOperands) {
    const name = word.replace(/^#/, '');
    return replacing(cursor, name, operands(cursor, keyword, name));
  }
  const isDefining =
    label !== undefined && column <= label.end && (operation || /^[@+-]/.test(label.text));
  return replacing(cursor, word, isDefining ? [] : operations(cursor, word));
}

function replacing({ position }: Cursor, word: string, offers: CompletionItem[]): CompletionList {
  const columns = { start: position.character - word.length, end: position.character };
  const range = rangeOnLine(position.line, columns);
  const items = offers.map(({ insertText, ...item }) => ({
    ...item,
    textEdit: { range, newText: insertText ?? item.label },
  }));
  return { isIncomplete: offers.length >= MOST_SYMBOLS, items };
}

function operations({ document }: Cursor, word: string): CompletionItem[] {
  const { analysis } = document;
  // A keyword comes in the case that it was begun in, and with the dot if it was begun with one.
  const dot = word.startsWith('.') && analysis.language.id === 'asm6' ? '.' : '';
  const isCapital = /[A-Z]/.test(word) && !/[a-z]/.test(word);
  const keywords = [...analysis.language.keywords]
    .filter(([spelling]) => /^[a-z#]/.test(spelling))
    .map(([spelling, { kind, summary, syntax, isUnusual }]): CompletionItem => ({
      label: dot + (isCapital ? spelling.toUpperCase() : spelling),
      kind: kind === 'instruction' ? CompletionItemKind.Operator : CompletionItemKind.Keyword,
      detail: syntax,
      documentation: summary,
      sortText: `${isUnusual ? 2 : 1}${spelling}`,
    }));
  const macros = analysis.build.symbols.filter(({ kind }) => kind === 'macro');
  const matching = bestMatches(macros, ({ name }) => name, word.slice(dot.length), MOST_SYMBOLS);
  const offers = matching.map((macro) => ({
    ...symbolOffer(document, macro),
    label: dot + macro.name,
  }));
  return [...keywords, ...new Map(offers.map((offer) => [offer.label, offer])).values()];
}

function operands(cursor: Cursor, keyword: Keyword | undefined, word: string): CompletionItem[] {
  const { document, statement, position } = cursor;
  const { language, build } = document.analysis;
  if (keyword?.role === 'text' || keyword?.name === 'macro') {
    return [];
  }
  const before = statement.operands.filter(({ end }) => end <= position.character - word.length);
  const isInstruction = keyword?.kind !== 'directive';
  const cpu = isInstruction ? language.registersAfter(keyword?.name, before) : [];
  const registers = cpu.map((name): CompletionItem => ({
    label: name,
    kind: CompletionItemKind.Keyword,
    sortText: `0${name}`,
  }));
  if (build.console === 'nes' && keyword?.kind === 'instruction' && before.at(-1)?.text === ',') {
    return registers;
  }
  const hardware =
    keyword?.kind === 'instruction' ? hardwareRegisters(document, keyword, word) : [];
  return [...registers, ...symbols(cursor, keyword, word), ...hardware];
}

function symbols(
  { document, built }: Cursor,
  keyword: Keyword | undefined,
  word: string,
): CompletionItem[] {
  const { analysis } = document;
  const scope = new Scope(document, document.source.offsetAt(built));
  const index = analysis.symbols;
  const isOffered = (symbol: number): boolean =>
    index.get(symbol).kind !== 'macro' && scope.sees(index.get(symbol));
  const wantsLabel = /^(j\w+|b(?!it|rk)\w\w|call|djnz)$/.test(keyword?.name ?? '');
  // Inner names go first, so that they are never the ones left out.
  const visible = [...analysis.build.symbols.keys()].filter(isOffered);
  const isInner = (symbol: number): boolean => !isOuter(index.get(symbol));
  const ordered = [...visible.filter(isInner), ...visible.filter((symbol) => !isInner(symbol))];
  const matches = bestMatches(ordered, (symbol) => index.get(symbol).name, word, MOST_SYMBOLS);
  const offers = matches.map((symbol): CompletionItem => {
    const facts = index.get(symbol);
    const fits = (facts.kind === 'label') === wantsLabel;
    const needsExtern = keyword?.name !== 'extern' && scope.needsExtern(symbol);
    return {
      ...symbolOffer(document, facts),
      sortText: `${fits ? 1 : 2}${isInner(symbol) ? 0 : 1}${facts.name}`,
      additionalTextEdits: needsExtern ? [externEdit(document, built.line, facts.name)] : undefined,
    };
  });
  return [...new Map(offers.toReversed().map((offer) => [offer.label, offer])).values()];
}

function symbolOffer({ analysis }: Document, symbol: BuildSymbol): CompletionItem {
  const comment = commentOn(analysis, symbol);
  return {
    label: symbol.name,
    kind: itemKinds[symbol.kind],
    detail: detailOf(symbol),
    documentation: comment ? { kind: MarkupKind.Markdown, value: comment } : undefined,
    sortText: `1${symbol.name}`,
  };
}

/** Below the last EXTERN above the cursor, or else before the file's first statement. */
function externEdit({ source }: Document, cursorLine: number, name: string): TextEdit {
  const above = source.text(0, source.lineStart(cursorLine)).split(/\r\n?|\n/);
  const last = above.findLastIndex((text) => /^\s*extern\s/i.test(text));
  const line = last >= 0 ? last + 1 : above.findIndex((text) => !/^\s*(;|\/\/)/.test(text));
  const directive = /^\s*extern\s+/i.exec(above[last] ?? '')?.[0] ?? 'extern ';
  return { range: rangeOnLine(line, { start: 0, end: 0 }), newText: `${directive}${name}\n` };
}

/** A register that the project has no name for is found by its usual name, and gives its number. */
function hardwareRegisters(
  { analysis }: Document,
  { name }: Keyword,
  word: string,
): CompletionItem[] {
  const bus = name === 'in' || name === 'out' ? 'port' : 'memory';
  const unnamed = ioRegisters[analysis.build.console].filter(
    (register) => register.bus === bus && analysis.symbols.named(register.name).length === 0,
  );
  const reachesMemory = /^(ld|st[axy]|ld[axy]|bit|in|out)$/.test(name);
  return bestMatches(reachesMemory ? unnamed : [], (each) => each.name, word, MOST_SYMBOLS).map(
    (register) => ({
      label: register.name,
      kind: CompletionItemKind.Value,
      detail: hex(register.number),
      documentation: { kind: MarkupKind.Markdown, value: describeRegister(register) },
      insertText: hex(register.number),
      sortText: `3${register.name}`,
    }),
  );
}

/** From the folders that the assembler would search. */
function paths({ analysis }: Document, keyword: Keyword, folder: string): CompletionItem[] {
  const { project, generated } = analysis.build;
  const roots = [project.workingDirectory, ...project.includePaths];
  if (project.dialect === 'z80asm') {
    roots.push(...project.sources.map((source) => dirname(source)));
  }
  const entries = roots.flatMap((root) => {
    const path = resolve(root, folder);
    const made = [...(generated?.keys() ?? [])].filter((file) => dirname(file) === path);
    const listed = analysis.surroundings.files.list(path) ?? [];
    return [...listed, ...made.map((file) => ({ name: basename(file), isFolder: false }))];
  });
  const wantsSource = keyword.name.endsWith('include');
  return [...new Map(entries.map((entry) => [entry.name, entry])).values()]
    .filter(({ name }) => !name.startsWith('.'))
    .map(({ name, isFolder }) => ({
      label: isFolder ? `${name}/` : name,
      kind: isFolder ? CompletionItemKind.Folder : CompletionItemKind.File,
      sortText: `${isFolder ? 1 : isAssemblyFile(name) === wantsSource ? 0 : 2}${name}`,
    }));
}
