/** Explains text that is not a token at all. */
import type { SourceRange } from '../../source-file';
import { type Complaint, replacement } from '../report/failure';
import { quoted } from './cursor';
import { Flaw } from './tokens';

/** What word processors and web pages put in place of plain characters. */
const lookalikes: readonly (readonly [pattern: RegExp, name: string, plain: string])[] = [
  [/^[\u00a0\u202f]+$/, 'a no-break space', ' '],
  [/^[\u2000-\u200a\u3000]+$/, 'a typographic space', ' '],
  [/^[\u200b\ufeff]+$/, 'an invisible character', ''],
  [/^[\u201c\u201d]$/, 'a curly quote', '"'],
  [/^[\u2018\u2019]$/, 'a curly apostrophe', "'"],
  [/^[\u2013\u2014\u2212]$/, 'a typographic dash', '-'],
];

const CONTROL_Z = '\x1a';

export function explainFlaw(flaw: Flaw, text: string, range: SourceRange): Complaint {
  if (flaw === Flaw.UnclosedQuote) {
    const cure = text.startsWith('"') ? '' : '; even skipped text needs a ; before an apostrophe';
    return { rule: 'unclosed-quote', message: `this ${text[0]} is never closed${cure}`, range };
  }
  if (flaw === Flaw.NotOneCharacter) {
    const message = 'single quotes hold exactly one byte; a string takes double quotes';
    const string = `"${text.slice(1, -1)}"`;
    const fixes = /["\\]/.test(text) ? [] : [replacement('Use double quotes', range, string)];
    return { rule: 'bad-character-literal', message, range, fixes };
  }
  return { rule: 'stray-character', range, ...explainStray(text, range) };
}

function explainStray(text: string, range: SourceRange): Pick<Complaint, 'message' | 'fixes'> {
  if (text === CONTROL_Z) {
    const message = 'this is a Ctrl-Z, with which DOS ended files; remove it';
    return { message, fixes: [replacement('Remove it', range, '')] };
  }
  const lookalike = lookalikes.find(([pattern]) => pattern.test(text));
  if (lookalike) {
    const [, name, plain] = lookalike;
    const cure = plain === '' ? 'Remove it' : `Use a plain ${plain === ' ' ? 'space' : plain}`;
    return {
      message: `this is ${name}; ${cure.toLowerCase()}`,
      fixes: [replacement(cure, range, plain)],
    };
  }
  if (text === '@') {
    return { message: 'a local name needs a letter or _ straight after its @' };
  }
  const code = (text.codePointAt(0) ?? 0xfeff).toString(16).toUpperCase().padStart(4, '0');
  const shown = /^[^\p{C}]+$/u.test(text) ? quoted(text) : `the character U+${code}`;
  return { message: `${shown} may stand only in a string or a comment` };
}
