/** Renames a symbol. The edits are tried on a build first, and refused if the program would differ. */
import { basename } from 'pathe';
import {
  type Location,
  LSPErrorCodes,
  type Position,
  type Range,
  ResponseError,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import type { SourceRange } from '../../assembler/source-file';
import { NONE } from '../../assembler/source-map';
import type { BuildSymbol } from '../../assembler/symbols';
import type { Analysis } from '../analysis/analysis';
import type { Document } from '../analysis/document';
import { oncePerPlace, rangeOnLine } from '../analysis/ranges';
import { Scope } from '../analysis/scope';
import { symbolsOf } from '../analysis/symbol-index';
import { harmOf } from '../analysis/trial';
import { distinct } from '../collections';
import { acrossProjects, symbolsAt, type SymbolsIn } from './navigation';

function refuse(reason: string): never {
  throw new ResponseError(LSPErrorCodes.RequestFailed, reason);
}

export function prepareRename(
  document: Document,
  position: Position,
): { range: Range; placeholder: string } {
  const { analysis } = document;
  const { name } = analysis.symbols.get(renameableAt(document, position)[0]);
  const ranges = placesOfName(analysis, document.lines(position.line), name).map((place) =>
    analysis.rangeOf(place),
  );
  const range = ranges.find(({ end }) => end.character >= position.character) ?? ranges.at(-1);
  return { range: range ?? refuse(builtByMacro(name)), placeholder: name };
}

export function rename(document: Document, position: Position, wanted: string): WorkspaceEdit {
  const symbols = renameableAt(document, position);
  const old = document.analysis.symbols.get(symbols[0]);
  const name = withPrefixOf(old, wanted.trim());
  const changes: Record<string, TextEdit[]> = {};
  for (const group of name === old.name ? [] : acrossProjects(document.analysis, symbols)) {
    for (const { uri, range } of checkedPlaces(group, old.name, name)) {
      (changes[uri] ??= []).push({ range, newText: name });
    }
  }
  return {
    changes: Object.fromEntries(
      Object.entries(changes).map(([uri, edits]) => [uri, distinct(edits)]),
    ),
  };
}

function renameableAt(document: Document, position: Position): number[] {
  const symbols = symbolsAt(document, position);
  if (symbols.length === 0) {
    refuse('There is no symbol here to rename.');
  }
  const { name, definition } = document.analysis.symbols.get(symbols[0]);
  if (/^[-+]+$/.test(name)) {
    refuse(`${name} has no name to change.`);
  }
  if (!definition) {
    refuse(`${name} is not defined in the source, but by the assembler or the project.`);
  }
  return symbols;
}

/** A local stays local, and `+name` keeps its direction. */
function withPrefixOf({ name }: BuildSymbol, wanted: string): string {
  return /^[-+@]/.test(wanted) ? wanted : (/^(?:@|[-+]+)/.exec(name)?.[0] ?? '') + wanted;
}

function checkedPlaces({ analysis, symbols }: SymbolsIn, old: string, name: string): Location[] {
  const family = withCompanions(analysis, symbols, old);
  const fault = analysis.language.faultInName(name);
  if (fault !== undefined) {
    refuse(`${name} ${fault}.`);
  }
  family.forEach((symbol) => refuseClash(analysis, symbol, name));
  const places = analysis.symbols.referencesTo(family).flatMap((reference) => {
    const [place] = placesOfName(analysis, reference, old);
    return place ?? refuse(builtByMacro(old));
  });
  const edits = oncePerPlace(places).map((range) => ({ range, text: name }));
  const harm = harmOf(analysis, edits);
  if (harm !== undefined) {
    refuse(`Renaming ${old} to ${name} would ${harm}.`);
  }
  return places.map((place) => analysis.locationOf(place));
}

function builtByMacro(name: string): string {
  return `${name} cannot be renamed, because a macro puts its name together from parts.`;
}

/** One word in a macro or a shared file may mean several symbols, which must then change together. */
function withCompanions(analysis: Analysis, symbols: readonly number[], name: string): number[] {
  const { references } = analysis.build;
  const family = new Set(symbols);
  for (let size = 0; size < family.size;) {
    size = family.size;
    for (const place of analysis.symbols.referencesTo([...family])) {
      symbolsOf(references.within({ ...place, end: place.start + 1 }))
        .filter((symbol) => analysis.symbols.get(symbol).name === name)
        .forEach((symbol) => family.add(symbol));
    }
  }
  return [...family];
}

function refuseClash(analysis: Analysis, symbol: number, name: string): void {
  const { definition, scope } = analysis.symbols.get(symbol);
  if (!definition || analysis.symbols.named(name).length === 0) {
    return;
  }
  const here = new Scope(analysis.document(definition.file), definition.start);
  const other = here.resolve(name);
  if (other !== undefined && scope !== 'nameless' && !here.needsExtern(other)) {
    const place = analysis.symbols.get(other).definition;
    const source = place && analysis.build.files[place.file];
    const where = source ? ` at ${basename(source.path)}:${source.lineAt(place.start) + 1}` : '';
    refuse(`${name} is already defined${where}.`);
  }
}

/** Where a range has a name as a word, or as a part of z80asm's `parent@local`. */
function placesOfName(analysis: Analysis, range: SourceRange, name: string): SourceRange[] {
  const { source } = analysis.document(range.file);
  const { line, character } = source.positionAt(range.start);
  const text = source.text(range.start, range.end);
  const macro = analysis.symbols.macroNamed(name.toLowerCase()) ?? NONE;
  const takesAnyCase = name !== name.toLowerCase() && analysis.symbols.get(macro)?.name === name;
  const escaped = name.replace(/[^\w@]/g, '\\$&');
  const before = name.startsWith('@') ? '' : '(?<![\\w@])';
  const pattern = new RegExp(`${before}${escaped}(?!\\w)`, takesAnyCase ? 'gi' : 'g');
  return [...text.matchAll(pattern)].map(({ index }) => {
    const start = character + index;
    const columns = rangeOnLine(line, { start, end: start + name.length });
    return analysis.document(range.file).sourceRange(columns);
  });
}
