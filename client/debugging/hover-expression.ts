/** What to evaluate for the text under the pointer. */

export interface FoundExpression {
  readonly start: number;
  readonly end: number;
  readonly expression: string;
}

/** Strings and comments come first, so that nothing inside them is taken for a name. */
const TOKEN =
  /"[^"]*"?|'.'|;.*|\((?<pointer>hl|bc|de|sp|i[xy]\s*[-+][^()]*|i[xy])\)|\$[\da-f]+|0x[\da-f]+|%[01]+|\d\w*|(?<name>[a-z_@][\w@]*)/gi;

export function hoverExpression(line: string, column: number): FoundExpression | undefined {
  for (const match of line.matchAll(TOKEN)) {
    const [text] = match;
    const start = match.index;
    const end = start + text.length;
    if (column < start || column > end || /^["';]/.test(text)) {
      continue;
    }
    const { pointer, name } = match.groups!;
    const before = line.slice(0, start);
    if (pointer !== undefined) {
      // `jp (hl)` goes to the address in HL, and reads no memory.
      return { start, end, expression: /\bjp\s*$/i.test(before) ? pointer : `[${pointer}]` };
    }
    return { start, end, expression: name === undefined && isAddress(before) ? `[${text}]` : text };
  }
  return undefined;
}

/** A number in brackets, or the bare operand of a 6502 instruction that is no jump, names memory. */
function isAddress(before: string): boolean {
  return (
    (/\(\s*$/.test(before) && !/[#=]|\b(?:in|out)\b/i.test(before)) ||
    /(?:^|[\s:])(?:ld[axy]|st[axy]|adc|sbc|ora|eor|cmp|cp[xy]|asl|lsr|ro[lr]|inc|dec)\s+$/i.test(
      before,
    )
  );
}
