/** Notes, while the source is read, what the editor and the debugger will want to know of it. */
import type { Block, Expansion, Include } from '../../assembly';
import { RowTable } from '../../row-table';
import type { SourceRange } from '../../source-file';
import { NONE } from '../../source-map';
import { Role } from '../../symbols';
import type { Entity, ProgramSymbol } from '../entities';
import { positionKey, spanning } from '../site';
import type { TokenList } from '../text/tokens';
import type { Mention } from './mentions';

export enum ReferenceColumn {
  Entity,
  Role,
  File,
  Start,
  End,
  Span,
  Count,
}

export interface Branch {
  wasTaken: boolean;
  /** The statements that open and close it. */
  readonly opening: SourceRange;
  closing: SourceRange | undefined;
}

type Writable<Type> = { -readonly [Key in keyof Type]: Type[Key] };

export class Catalogue {
  readonly entities: Entity[] = [];
  readonly references = new RowTable(ReferenceColumn.Count);
  /** `macro` is an index into `entities`. */
  readonly expansions: Writable<Expansion>[] = [];
  readonly includes: Include[] = [];
  readonly blocks = new Map<number, Block>();
  readonly branches = new Map<number, Branch>();
  readonly mentions = new Map<number, Mention>();
  private readonly includedPaths = new Map<number, string>();

  enter<Type extends Entity>(entity: Type): Type {
    entity.index = this.entities.push(entity) - 1;
    return entity;
  }

  /** Notes that a token names an entity. One that `##` made is at its first part. Returns the row. */
  refer(entity: Entity, role: Role, tokens: TokenList, index: number): number {
    const row = this.references.append();
    const { cells } = this.references;
    cells[row + ReferenceColumn.Entity] = entity.index;
    cells[row + ReferenceColumn.Role] = role;
    cells[row + ReferenceColumn.File] = tokens.file(index);
    cells[row + ReferenceColumn.Start] = tokens.start(index);
    cells[row + ReferenceColumn.End] = tokens.end(index);
    cells[row + ReferenceColumn.Span] = NONE;
    return this.references.count - 1;
  }

  /** Ties the uses from one row on to the bytes that their statement gave. */
  tieToSpan(firstRow: number, span: number): void {
    for (let row = firstRow; row < this.references.count; row++) {
      if (this.references.get(row, ReferenceColumn.Role) === (Role.Use as number)) {
        this.references.set(row, ReferenceColumn.Span, span);
      }
    }
  }

  /** For a reference that an expression holds, which is always to a symbol. */
  symbolAt(row: number): ProgramSymbol {
    return this.entities[this.references.get(row, ReferenceColumn.Entity)] as ProgramSymbol;
  }

  rangeAt(row: number): SourceRange {
    return {
      file: this.references.get(row, ReferenceColumn.File),
      start: this.references.get(row, ReferenceColumn.Start),
      end: this.references.get(row, ReferenceColumn.End),
    };
  }

  /** A file that is included from one place again and again is listed once. */
  addInclude(include: Include): void {
    const key = positionKey(include.range.file, include.range.start);
    if (include.kind === 'binary' || this.includedPaths.get(key) !== (include.path ?? '')) {
      this.includedPaths.set(key, include.path ?? '');
      this.includes.push(include);
    }
  }

  addBlock(kind: Block['kind'], opening: SourceRange, closing: SourceRange): void {
    const key = positionKey(opening.file, opening.start);
    const range = this.blocks.has(key) ? undefined : spanning(opening, closing);
    if (range) {
      this.blocks.set(key, { kind, range });
    }
  }

  /** The same branch is returned each time that its statement is reached. */
  enterBranch(opening: SourceRange, isTaken: boolean): Branch {
    const key = positionKey(opening.file, opening.start);
    const branch = this.branches.get(key) ?? { wasTaken: false, opening, closing: undefined };
    branch.wasTaken ||= isTaken;
    this.branches.set(key, branch);
    return branch;
  }
}
