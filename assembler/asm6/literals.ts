import { Char, Class, classes, LOWER_CASE } from './text/characters';

export enum LiteralFault {
  None,
  Malformed,
  TooManyDigits,
}

/** The value of each hex digit, and 16 for any other byte. */
export const digitValues = Uint8Array.from({ length: 256 }, (_, byte) => {
  const value = Number.parseInt(String.fromCharCode(byte), 16);
  return Number.isNaN(value) ? 16 : value;
});

const LARGEST_LONG = 2n ** 63n - 1n;

/** Reads `12`, `$ff`, `0ffh`, `%101` and `101b`. The details of the last one stay in its fields. */
export class NumberReader {
  fault = LiteralFault.None;
  /** Hex or binary with exactly four digits, which asm6f never takes for a zero page address. */
  hasFourDigits = false;
  /** A decimal number that needed more than 32 bits. */
  isTruncated = false;

  read(bytes: Uint8Array, start: number, end: number): number {
    this.fault = LiteralFault.None;
    this.hasFourDigits = false;
    this.isTruncated = false;
    if (bytes[start] === Char.Dollar) {
      return this.readBits(bytes, start + 1, end, 4);
    }
    if (bytes[start] === Char.Percent) {
      return this.readBits(bytes, start + 1, end, 1);
    }
    const suffix = bytes[end - 1] | LOWER_CASE;
    if (suffix === Char.H || suffix === Char.B) {
      return this.readBits(bytes, start, end - 1, suffix === Char.H ? 4 : 1);
    }
    return this.readDecimal(bytes, start, end);
  }

  private readBits(bytes: Uint8Array, start: number, end: number, bitsPerDigit: number): number {
    let value = 0;
    let digits = 0;
    for (let index = start; index < end; index++) {
      const digit = digitValues[bytes[index]];
      digits |= digit;
      value = (value << bitsPerDigit) | digit;
    }
    if (start === end || digits >> bitsPerDigit !== 0) {
      this.fault = LiteralFault.Malformed;
    } else if ((end - start) * bitsPerDigit > 32) {
      this.fault = LiteralFault.TooManyDigits;
    }
    this.hasFourDigits = end - start === 4;
    return value;
  }

  private readDecimal(bytes: Uint8Array, start: number, end: number): number {
    let value = 0;
    for (let index = start; index < end; index++) {
      if (!(classes[bytes[index]] & Class.Digit)) {
        this.fault = LiteralFault.Malformed;
        return 0;
      }
      value = value * 10 + (bytes[index] - Char.Zero);
    }
    if (value <= 0xffffffff) {
      return value | 0;
    }
    // The originals read a 64-bit number, which stops at its largest value, and keep its low half.
    this.isTruncated = true;
    const exact = BigInt(String.fromCharCode(...bytes.subarray(start, end)));
    return Number(BigInt.asIntN(32, exact < LARGEST_LONG ? exact : LARGEST_LONG));
  }
}
