import type { Asm6Result } from '../../assembler/asm6/report/result';
import type { Diagnostic } from '../../assembler/diagnostic';
import { formatDiagnostic, standardErrorStyle } from '../report';

/**
 * The originals' `file(line): text`. In a terminal the line and its notes follow; tools that read
 * a pipe get exactly one line for each message.
 */
export function describeDiagnostic(
  { assembly, places }: Asm6Result,
  diagnostic: Diagnostic,
  entryName: string,
): string {
  const { severity, message, rule, range } = diagnostic;
  const text = severity === 'warning' ? `warning: ${message} [${rule}]` : message;
  const heading = `${places.get(diagnostic) ?? entryName}: ${text}`;
  if (!process.stderr.isTTY || range === undefined) {
    return heading;
  }
  const [, ...details] = formatDiagnostic(
    assembly,
    diagnostic,
    entryName,
    standardErrorStyle(),
  ).split('\n');
  return [heading, ...details].join('\n');
}
