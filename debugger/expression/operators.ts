/** C's operators, on whole numbers. */
import { UserError } from '../user-error';

type Operand = () => number;

export const unaryOperators: Readonly<Record<string, (operand: Operand) => Operand>> = {
  '+': (operand) => operand,
  '-': (operand) => () => 0 - operand(),
  '~': (operand) => () => ~operand(),
  '!': (operand) => () => Number(operand() === 0),
};

type BinaryOperator = (left: Operand, right: Operand) => Operand;

export const binaryOperators: Readonly<Record<string, BinaryOperator | undefined>> = {
  '+': (left, right) => () => left() + right(),
  '-': (left, right) => () => left() - right(),
  '*': (left, right) => () => left() * right(),
  '/': (left, right) => () => Math.trunc(left() / divisor(right())),
  '%': (left, right) => () => left() % divisor(right()),
  '&': (left, right) => () => (left() & right()) >>> 0,
  '|': (left, right) => () => left() | right(),
  '^': (left, right) => () => left() ^ right(),
  '<<': (left, right) => () => left() << right(),
  '>>': (left, right) => () => Math.floor(left() / 2 ** (right() & 31)),
  '==': (left, right) => () => Number(left() === right()),
  '!=': (left, right) => () => Number(left() !== right()),
  '<': (left, right) => () => Number(left() < right()),
  '<=': (left, right) => () => Number(left() <= right()),
  '>': (left, right) => () => Number(left() > right()),
  '>=': (left, right) => () => Number(left() >= right()),
  '&&': (left, right) => () => Number(left() !== 0 && right() !== 0),
  '||': (left, right) => () => Number(left() !== 0 || right() !== 0),
};

function divisor(value: number): number {
  if (value === 0) {
    throw new UserError('division by zero');
  }
  return value;
}
