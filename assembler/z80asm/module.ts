import type { SourceRange } from '../source-file';
import { type Macro, ProgramSymbol, type TextName } from './entities';
import { FixupList } from './link/fixup-list';
import type { Catalogue } from './report/catalogue';
import type { Name } from './text/names';

/** One source file of the command line, with all that it includes. Its names are its own. */
export class Module {
  readonly symbols = new Map<Name, ProgramSymbol>();
  /** Those that UNDEFINE removed. Operands that named them still need their values. */
  readonly removedSymbols: ProgramSymbol[] = [];
  readonly macros = new Map<Name, Macro>();
  readonly texts = new Map<Name, TextName>();
  /** Those that #undef removed, so that a name defined again stays one thing. */
  readonly removedTexts = new Map<Name, TextName>();
  /** The constants and operands that wait for the linker, in the order of the source. */
  readonly lateConstants: ProgramSymbol[] = [];
  readonly fixups = new FixupList();
  /** Before which statement of its own file a new declaration belongs. */
  firstStatement: SourceRange | undefined;

  constructor(
    readonly index: number,
    public name: string,
    readonly path: string,
    /** The path as the user wrote it. */
    readonly fileName: string,
    private readonly catalogue: Catalogue,
  ) {}

  symbolNamed(name: Name): ProgramSymbol {
    let symbol = this.symbols.get(name);
    if (!symbol) {
      symbol = this.catalogue.enter(new ProgramSymbol(name, this));
      this.symbols.set(name, symbol);
    }
    return symbol;
  }
}
