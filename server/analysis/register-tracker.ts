/** Follows constants through a CPU's registers. Whatever it does not understand, it forgets. */
import type { Span } from '../../assembler/source-map';
import { type Mnemonic, operations } from '../../hardware/6502/mnemonics';
import type { ConsoleName } from '../../hardware/console';
import type { Instruction } from '../../hardware/instruction-set';

/** What is known of a byte: its value, and the statement that loaded it or a pointer to it. */
export interface Held {
  readonly value?: number;
  readonly origin?: Span;
}

/** A read, or a write if `written` is there, of an address or port. */
export interface Transfer {
  readonly bus: 'memory' | 'port';
  readonly number: Held;
  readonly written?: Held;
}

const mos6502Harmless = /^(st[axy]|cmp|cp[xy]|bit|b(?!rk)..|cl.|se.|nop|ph[ap]|plp|txs|inc|dec)$/;
const z80Harmless = /^(out|push|cp|bit|j[pr]|ret|di|ei|im|nop|scf|ccf)$/;

const logic: Readonly<Record<string, (left: number, right: number) => number>> = {
  and: (left, right) => left & right,
  ora: (left, right) => left | right,
  or: (left, right) => left | right,
  eor: (left, right) => left ^ right,
  xor: (left, right) => left ^ right,
};

export class RegisterTracker {
  private readonly registers = new Map<string, Held>();

  constructor(private readonly console: ConsoleName) {}

  /** For where another path joins. A pointer that a loop steps still came from the same table. */
  forgetValues(): void {
    for (const [name, { origin }] of this.registers) {
      this.registers.set(name, name === 'hl' ? { origin } : {});
    }
  }

  run(instruction: Instruction, span: Span): Transfer | undefined {
    return this.console === 'nes'
      ? this.run6502(instruction, span)
      : this.runZ80(instruction, span);
  }

  private run6502(instruction: Instruction, span: Span): Transfer | undefined {
    const { mnemonic, immediate, address, form } = instruction;
    const { access } = operations[mnemonic as Mnemonic];
    const named = mnemonic[2];
    const written = mnemonic.startsWith('st') ? this.get(named) : {};
    if (mnemonic.startsWith('ld')) {
      this.registers.set(named, { value: immediate, origin: span });
    } else if (/^t[axy][axy]$/.test(mnemonic)) {
      this.registers.set(named, this.get(mnemonic[1]));
    } else if (/^(in|de)[xy]$/.test(mnemonic)) {
      this.change(named, (value) => value + (mnemonic.startsWith('in') ? 1 : -1));
    } else if (mnemonic in logic && immediate !== undefined) {
      this.change('a', (value) => logic[mnemonic](value, immediate));
    } else if (!mos6502Harmless.test(mnemonic)) {
      this.registers.clear();
    }
    if (address === undefined || !form.startsWith('absolute')) {
      return undefined;
    }
    const number = { value: address, origin: span };
    return { bus: 'memory', number, written: access === 'read' ? undefined : written };
  }

  private runZ80(instruction: Instruction, span: Span): Transfer | undefined {
    const { mnemonic, immediate } = instruction;
    const [, target = '', source = ''] = instruction.text().split(/[ ,]/);
    const transfer = this.z80Transfer(instruction, span, target, source);
    if (mnemonic === 'ld') {
      this.load(target, source, immediate, span);
    } else if (mnemonic === 'xor' && target === 'a') {
      this.registers.set('a', { value: 0, origin: span });
    } else if (mnemonic in logic && immediate !== undefined) {
      this.change('a', (value) => logic[mnemonic](value, immediate));
    } else if (mnemonic in logic || mnemonic === 'in') {
      this.registers.delete(mnemonic === 'in' ? target : 'a');
    } else if (/^(inc|dec)$/.test(mnemonic) && target.length === 1) {
      this.change(target, (value) => value + (mnemonic === 'inc' ? 1 : -1));
    } else if (/^(ot[id]r|out[id])$/.test(mnemonic)) {
      ['b', 'h', 'l'].forEach((name) => this.registers.delete(name));
    } else if (!z80Harmless.test(mnemonic)) {
      this.registers.clear();
    }
    return transfer;
  }

  private z80Transfer(
    { mnemonic, port, address }: Instruction,
    span: Span,
    target: string,
    source: string,
  ): Transfer | undefined {
    if (address !== undefined) {
      const written = target.startsWith('(') ? this.get(source) : undefined;
      return { bus: 'memory', number: { value: address, origin: span }, written };
    }
    const number = port === undefined ? this.get('c') : { value: port, origin: span };
    if (/^in([id]r?)?$/.test(mnemonic)) {
      return { bus: 'port', number };
    }
    if (/^(out|ot)/.test(mnemonic)) {
      return { bus: 'port', number, written: this.get(mnemonic === 'out' ? source : 'hl') };
    }
    return undefined;
  }

  /** `hl` holds only where the bytes that HL points at came from. */
  private load(target: string, source: string, immediate: number | undefined, origin: Span): void {
    if (target.length === 1) {
      const copied = this.get(source === '(hl)' ? 'hl' : source);
      this.registers.set(target, immediate === undefined ? copied : { value: immediate, origin });
    } else if (/^(bc|de|hl)$/.test(target)) {
      const [high, low] = immediate === undefined ? [] : [immediate >> 8, immediate & 0xff];
      this.registers.set(target[0], { value: high, origin });
      this.registers.set(target[1], { value: low, origin });
    }
    if (/^(h|l|hl)$/.test(target)) {
      this.registers.set('hl', target === 'hl' && immediate !== undefined ? { origin } : {});
    }
  }

  private get(name: string): Held {
    return this.registers.get(name) ?? {};
  }

  /** The result is no longer what any one statement loaded. */
  private change(name: string, compute: (value: number) => number): void {
    const { value } = this.get(name);
    this.registers.set(name, value === undefined ? {} : { value: compute(value) & 0xff });
  }
}
