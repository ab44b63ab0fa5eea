import type { Build } from '../../assembler/build';
import { nearName } from '../../assembler/near-name';
import type { BuildSymbol } from '../../assembler/symbols';

export type ValuedSymbol = BuildSymbol & { readonly value: number };

/** A program's symbols by the names that reach them from outside: `parent@local`, `module::name`. */
export class SymbolNames {
  private readonly byName = new Map<string, ValuedSymbol[]>();

  constructor({ symbols }: Build) {
    for (const symbol of symbols) {
      if (symbol.value === undefined || symbol.scope === 'nameless' || symbol.scope === 'private') {
        continue;
      }
      const parent = symbol.name.startsWith('@') ? (symbols[symbol.parent]?.name ?? '') : '';
      const name = parent + symbol.name;
      const names = symbol.module === undefined ? [name] : [name, `${symbol.module}::${name}`];
      for (const key of names) {
        this.byName.set(key, [...(this.byName.get(key) ?? []), symbol as ValuedSymbol]);
      }
    }
  }

  /** Throws an error that suggests a near name, or the modules to choose from. */
  get(name: string): ValuedSymbol {
    const found = this.byName.get(name) ?? [];
    if (found.length === 0) {
      const near = nearName(String(name), this.byName.keys());
      throw new RangeError(
        `there is no symbol '${name}'${near ? `; did you mean '${near}'?` : ''}`,
      );
    }
    const exported = found.find((symbol) => symbol.scope === 'global');
    // A constant from a shared include is in many modules, but is the same in all.
    if (!exported && found.some((symbol) => symbol.value !== found[0].value)) {
      const choices = found.map((symbol) => `${symbol.module}::${name}`).join(', ');
      throw new RangeError(`'${name}' is in more than one module; write one of ${choices}`);
    }
    return exported ?? found[0];
  }
}
