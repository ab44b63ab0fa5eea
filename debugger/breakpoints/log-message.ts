import { describeSubject } from '../expression/describe';
import type { ExpressionCompiler } from '../expression/compiler';
import { messageOf } from '../user-error';

const PLACEHOLDER = /\{([^{}]*)\}/g;

/** Throws if an expression in braces cannot be read. */
export function checkLogMessage(message: string, compiler: ExpressionCompiler): void {
  for (const [, expression] of message.matchAll(PLACEHOLDER)) {
    compiler.compile(expression.split(',')[0]);
  }
}

/** Each `{expression}` is shown as a watch would show it. */
export function formatLogMessage(message: string, compiler: ExpressionCompiler): string {
  return message.replace(PLACEHOLDER, (_, expression: string) => {
    try {
      return describeSubject(compiler.machine, compiler.subject(expression));
    } catch (error) {
      return `<${messageOf(error)}>`;
    }
  });
}
