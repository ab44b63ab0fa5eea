/** How a warning or a hardware check is turned off for one line: `; vblank-ignore rule, rule`. */
import type { SourceFile } from './source-file';

export const IGNORE_COMMENT = 'vblank-ignore';

const ignoreComment = new RegExp(`(?:;|//).*?\\b${IGNORE_COMMENT}\\b:?([\\w\\s,-]*)`);

/** The comment stands on the line, or alone on the one above. With no name it covers every rule. */
export function isSilencedOnLine(file: SourceFile, line: number, rule: string): boolean {
  if (silences(file.lineText(line), rule)) {
    return true;
  }
  const above = line > 0 ? file.lineText(line - 1) : '';
  return /^\s*(;|\/\/)/.test(above) && silences(above, rule);
}

function silences(text: string, rule: string): boolean {
  const names = ignoreComment.exec(text)?.[1].trim();
  return names !== undefined && (names === '' || names.split(/[\s,]+/).includes(rule));
}
