/** All that the modules of one build share. */
import { counted } from '../../hardware/numbers';
import type { AssemblyRequest } from '../assembly';
import { LimitPassed, limitPassed, limits } from '../limits';
import { SourceMap } from '../source-map';
import type { ProgramSymbol } from './entities';
import { ExpressionCode } from './expressions/expression';
import { type Part, Section } from './link/sections';
import type { Module } from './module';
import { Catalogue } from './report/catalogue';
import { Reporter } from './report/reporter';
import type { Origin } from './site';
import { Sources } from './sources';
import { Lexicon } from './text/lexicon';
import type { Name } from './text/names';

/** What the original's command line can ask for, beyond a project. */
export interface LinkOptions {
  /** Replaces the origin of the main section. */
  readonly origin?: number;
  /** The default for DEFS and ALIGN. */
  readonly fill?: number;
  /** Start an output file with every section. */
  readonly splitsSections?: boolean;
  readonly refusesSynthetic?: boolean;
  /** The sources and include folders as they were typed, by absolute path. */
  readonly spellings?: ReadonlyMap<string, string>;
  readonly listener?: Listener;
}

/** Follows the source line by line, for a listing. */
export interface Listener {
  /** The reader has come to the line of `origin` that ends at `lineEnd`. */
  reach(origin: Origin, lineEnd: number): void;
  /** It starts on a file, of which it has read nothing yet. */
  enter(origin: Origin): void;
  /** It has finished the file that it last entered. */
  leave(origin: Origin): void;
  emit(part: Part, offset: number, size: number): void;
  setListing(isOn: boolean): void;
}

/** A long statement counts as several lines, or a #define could grow without bound. */
const TOKENS_IN_A_LINE = 8;
/** A mistake in a long repeat fails each time round, and failing is slow. */
const MOST_FAILURES = 20_000;

export class Program {
  readonly lexicon: Lexicon;
  readonly sources: Sources;
  readonly catalogue = new Catalogue();
  readonly reporter = new Reporter();
  readonly code = new ExpressionCode();
  readonly modules: Module[] = [];
  /** In the order of first mention. */
  readonly sections = new Map([['', new Section('', undefined)]]);
  /** Filled by the linker. */
  readonly exports = new Map<Name, ProgramSymbol>();
  /** Until the cartridge is laid out, a span's offset is into its part. */
  readonly sourceMap = new SourceMap();
  readonly spanParts: Part[] = [];
  /** Checks that need final addresses. */
  readonly afterLinking: (() => void)[] = [];
  /** Where `defvars -1` goes on from. */
  nextVariable = 0;
  /** How many unknown names have had a cure looked for. */
  cureSearches = 0;
  /** Whether some source was never read, so that a missing name proves nothing. */
  isIncomplete = false;
  private localCount = 0;
  private failures = 0;
  private tokensLeft = limits.expandedLines * TOKENS_IN_A_LINE;
  private bytesLeft: number = limits.romBytes;

  constructor(
    readonly request: AssemblyRequest,
    readonly options: LinkOptions,
  ) {
    this.lexicon = Lexicon.of(request.cache);
    this.sources = new Sources(request, options.spellings);
  }

  get fill(): number {
    return this.options.fill ?? 0;
  }

  spendLine(tokens: number): void {
    this.spendTokens(Math.max(tokens, TOKENS_IN_A_LINE));
  }

  spendLines(count: number): void {
    this.spendTokens(count * TOKENS_IN_A_LINE);
  }

  spendTokens(count: number): void {
    this.tokensLeft -= count;
    this.checkRoomForLines(0);
  }

  checkRoomForLines(count: number): void {
    if (count * TOKENS_IN_A_LINE > this.tokensLeft) {
      throw limitPassed('expandedLines');
    }
  }

  /** Numbers the names that LOCAL makes. */
  nextLocalNumber(): number {
    if (this.localCount === limits.expansionNames) {
      throw limitPassed('expansionNames');
    }
    return ++this.localCount;
  }

  countFailure(): void {
    if (++this.failures > MOST_FAILURES) {
      throw new LimitPassed(
        `the build stops here, at the limit of ${counted(MOST_FAILURES, 'failed statement')}`,
      );
    }
  }

  spendBytes(count: number): void {
    this.bytesLeft -= count;
    if (this.bytesLeft < 0) {
      throw limitPassed('romBytes');
    }
  }
}
