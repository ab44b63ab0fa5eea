/** What a search for projects asks of one source file. Each answer is worked out when first needed. */
import { type Guess, guessDialect, STATEMENT_START } from './guess-dialect';

const includeStatement = new RegExp(
  String.raw`${STATEMENT_START}[.#]?(include|incsrc|incbin|binary|bin)[ \t]+` +
    String.raw`(?:"([^"\r\n]+)|<([^>\r\n]+)|([^\s;,=][^;,\r\n]*))`,
  'i',
);

/** Finding these words first is several times quicker than trying every line for a statement. */
const includeWord = /(?:inc(?:lude|src)|bin(?:ary)?)[ \t].*/gi;

const equate = /^[ \t]*(\w+):?[ \t]+\.?equ[ \t]+([^;\r\n]+)/gim;

export interface Inclusion {
  readonly written: string;
  readonly isBinary: boolean;
  /** Outside quotes, asm6 replaces the names of EQUs in a path. */
  readonly isQuoted: boolean;
}

/** The names that a file gives to and takes from other z80asm modules. */
interface Linkage {
  readonly exports: readonly string[];
  readonly imports: readonly string[];
}

export class FileFacts {
  private knownInclusions: readonly Inclusion[] | undefined = undefined;
  private knownEquates: [string, string][] | undefined = undefined;
  private knownLinkage: Linkage | undefined = undefined;
  private knownGuess: { readonly dialect: Guess } | undefined = undefined;

  constructor(readonly text: string) {}

  get dialect(): Guess {
    return (this.knownGuess ??= { dialect: guessDialect(this.text) }).dialect;
  }

  get inclusions(): readonly Inclusion[] {
    return (this.knownInclusions ??= inclusionsIn(this.text));
  }

  /** Each name that EQU gives text, with that text. */
  get equates(): readonly (readonly [string, string])[] {
    return (this.knownEquates ??= [...this.text.matchAll(equate)].map(([, name, text]) => [
      name,
      text.trim(),
    ]));
  }

  get linkage(): Linkage {
    return (this.knownLinkage ??= linkageOf(this.text));
  }
}

function inclusionsIn(text: string): Inclusion[] {
  return [...text.matchAll(includeWord)].flatMap(({ 0: rest, index }) => {
    let start = index;
    while (start > 0 && text[start - 1] !== '\n' && text[start - 1] !== '\r') {
      start--;
    }
    const line = text.slice(start, index + rest.length);
    const [, directive, quoted, bracketed, bare] = includeStatement.exec(line) ?? [];
    if (directive === undefined) {
      return [];
    }
    const written = quoted ?? bracketed ?? bare.trim();
    return { written, isBinary: /bin/i.test(directive), isQuoted: !bare };
  });
}

function linkageOf(text: string): Linkage {
  const declared = namesAfter('global', text);
  const labels = declared.length > 0 ? [...text.matchAll(/^[ \t]*(?:\.(\w+)|(\w+):)/gm)] : [];
  const defined = new Set(labels.map(([, dotted, plain]) => dotted ?? plain));
  return {
    exports: [
      ...namesAfter('public|xdef|xlib', text),
      ...declared.filter((name) => defined.has(name)),
    ],
    imports: [...namesAfter('extern|xref|lib', text), ...declared],
  };
}

function namesAfter(directives: string, text: string): string[] {
  const pattern = new RegExp(String.raw`^[ \t]*(?:${directives})[ \t]+([\w, \t]+)`, 'gim');
  return [...text.matchAll(pattern)].flatMap(([, list]) => list.match(/\w+/g) ?? []);
}
