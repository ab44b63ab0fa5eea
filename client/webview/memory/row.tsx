import type { JSX } from 'preact';
import type { MemoryView } from '../../messages/memory';
import { digitsOf, isPrintable } from './layout';

export interface Cursor {
  readonly address: number;
  /** More than 1 for what a search found. */
  readonly length: number;
  readonly inText: boolean;
  /** The first digit of a byte that is being typed. */
  readonly typed: string;
}

interface RowProps {
  readonly address: number;
  readonly digits: number;
  readonly count: number;
  readonly top: string;
  /** Undefined until the bytes arrive. */
  readonly view: MemoryView | undefined;
  readonly cursor: Cursor;
}

/** An address, its bytes as numbers and as text, and the names that begin among them. */
export function Row({ address, digits, count, top, view, cursor }: RowProps): JSX.Element {
  const addresses = Array.from({ length: count }, (_, index) => address + index);
  const symbols =
    view?.symbols.filter(
      (symbol) => symbol.address >= address && symbol.address < address + count,
    ) ?? [];

  function cell(at: number, inText: boolean): JSX.Element {
    const index = at - (view?.start ?? 0);
    const value = view?.bytes[index];
    const isCursor = at === cursor.address && inText === cursor.inText;
    const classes = {
      selected: at >= cursor.address && at < cursor.address + cursor.length,
      cursor: isCursor,
      changed: view?.changed[index],
      named: !inText && symbols.some((symbol) => symbol.address === at),
      faint: inText ? !isPrintable(value ?? 0) : !value,
    };
    const names = Object.entries(classes).flatMap(([name, isOn]) => (isOn ? [name] : []));
    return (
      <span
        id={isCursor ? 'cursor' : undefined}
        class={names.join(' ')}
        role="gridcell"
        data-address={at}
      >
        {isCursor && cursor.typed ? `${cursor.typed}_` : show(value, inText)}
      </span>
    );
  }

  return (
    <div class="memory-row" role="row" style={{ top }}>
      <span class="address" role="rowheader">
        {digitsOf(address, digits)}
      </span>
      <span class="numbers">{addresses.map((at) => cell(at, false))}</span>
      <span class="text">{addresses.map((at) => cell(at, true))}</span>
      <span class="names" title={symbols.map(({ name }) => name).join(', ')}>
        {symbols.map((symbol) => (
          <span
            class={symbol.address === cursor.address ? 'selected' : ''}
            data-address={symbol.address}
          >
            {symbol.name}
          </span>
        ))}
      </span>
    </div>
  );
}

function show(value: number | undefined, inText: boolean): string {
  if (value === undefined) {
    return '';
  }
  if (inText) {
    return isPrintable(value) ? String.fromCharCode(value) : '·';
  }
  return digitsOf(value, 2);
}
