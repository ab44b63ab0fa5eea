import { RowTable } from '../../row-table';
import type { SourceFile } from '../../source-file';
import { Char, Class, classes, closingQuote, findReplaceable, skipClass } from './characters';
import { Names } from './names';

/** asm6 reads at most this many bytes at a time, and takes the rest for another line. */
export const LONGEST_LINE = 2047;

enum Column {
  Start,
  CodeStart,
  CodeEnd,
  WordsEnd,
  Count,
}

/** What can be known of a file before any symbol is: its lines, and the words that they mention. */
export class Lines {
  readonly count: number;
  /** The id of each name that an EQU could replace, line after line. */
  readonly words: Int32Array;
  /** The rows that were cut because they were too long. */
  readonly cutRows: number[] = [];
  private readonly cells: Int32Array;
  private readonly size: number;

  constructor(file: SourceFile, names: Names) {
    const { bytes } = file;
    const rows = new RowTable(Column.Count);
    const words = new RowTable(1);
    for (let start = file.textStart; start < bytes.length;) {
      const end = rowEnd(bytes, start);
      if (bytes[end - 1] !== Char.LineFeed && end < bytes.length) {
        this.cutRows.push(rows.count);
      }
      addRow(rows, words, names, bytes, start, end);
      start = end;
    }
    this.count = rows.count;
    this.cells = rows.cells;
    this.words = words.cells;
    this.size = bytes.length;
  }

  start(row: number): number {
    return row < this.count ? this.cells[row * Column.Count + Column.Start] : this.size;
  }

  /** The code is the row without its indentation, comment and trailing space. */
  codeStart(row: number): number {
    return this.cells[row * Column.Count + Column.CodeStart];
  }

  codeEnd(row: number): number {
    return this.cells[row * Column.Count + Column.CodeEnd];
  }

  wordsStart(row: number): number {
    return row === 0 ? 0 : this.wordsEnd(row - 1);
  }

  wordsEnd(row: number): number {
    return this.cells[row * Column.Count + Column.WordsEnd];
  }
}

function rowEnd(bytes: Uint8Array, start: number): number {
  const limit = Math.min(bytes.length, start + LONGEST_LINE);
  let index = start;
  while (index < limit && bytes[index] !== Char.LineFeed) {
    index++;
  }
  return index < limit ? index + 1 : limit;
}

function addRow(
  rows: RowTable,
  words: RowTable,
  names: Names,
  bytes: Uint8Array,
  start: number,
  end: number,
): void {
  const codeStart = skipClass(bytes, start, end, Class.Blank);
  const codeEnd = findCodeEnd(bytes, codeStart, end);
  let word = findReplaceable(bytes, codeStart, codeEnd);
  while (word < codeEnd) {
    const wordEnd = skipClass(bytes, word, codeEnd, Class.Replaceable);
    const cell = words.append();
    words.cells[cell] = names.intern(bytes, word, wordEnd).id;
    word = findReplaceable(bytes, wordEnd, codeEnd);
  }
  const first = rows.append();
  const { cells } = rows;
  cells[first + Column.Start] = start;
  cells[first + Column.CodeStart] = codeStart;
  cells[first + Column.CodeEnd] = codeEnd;
  cells[first + Column.WordsEnd] = words.count;
}

function findCodeEnd(bytes: Uint8Array, start: number, end: number): number {
  let index = start;
  while (index < end && bytes[index] !== Char.Semicolon && bytes[index] !== Char.End) {
    index = (classes[bytes[index]] & Class.Quote ? closingQuote(bytes, index, end) : index) + 1;
  }
  index = Math.min(index, end);
  // A colon is a blank too, but it is kept: it tells a label from a misspelt instruction.
  while (index > start && classes[bytes[index - 1]] & Class.Blank) {
    if (bytes[index - 1] === Char.Colon) {
      break;
    }
    index--;
  }
  return index;
}

/** The part of reading source that outlives a build. */
export class Lexicon {
  readonly names = new Names();
  private readonly lines = new WeakMap<SourceFile, Lines>();

  linesOf(file: SourceFile): Lines {
    let lines = this.lines.get(file);
    if (lines === undefined) {
      lines = new Lines(file, this.names);
      this.lines.set(file, lines);
    }
    return lines;
  }
}
