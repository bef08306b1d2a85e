import type Big from 'big.js';
import { ExpressionError } from '../errors';
import { MAX_DIGITS } from '../limits';
import { ceiling, Decimal, divide, floor, multiply, power, ZERO } from '../numbers';
import { isEmpty } from '../values';
import type { FunctionDefinition, Operands } from './definition';

const HALF = new Decimal('0.5');

export const NUMBER_FUNCTIONS: readonly FunctionDefinition[] = [
  {
    name: 'ROUND',
    parameters: { number: 'number', 'places?': 'number' },
    returns: 'number',
    summary: 'Rounds to a number of decimal places, or to none. A half goes away from zero.',
    example: ['ROUND(2.675, 2)', '2.68'],
    run: (operands) => round(operands, Decimal.roundHalfUp),
  },
  {
    name: 'ROUNDUP',
    parameters: { number: 'number', 'places?': 'number' },
    returns: 'number',
    summary: 'Rounds away from zero.',
    example: ['ROUNDUP(2.01, 1)', '2.1'],
    run: (operands) => round(operands, Decimal.roundUp),
  },
  {
    name: 'ROUNDDOWN',
    parameters: { number: 'number', 'places?': 'number' },
    returns: 'number',
    summary: 'Rounds towards zero.',
    example: ['ROUNDDOWN(-2.99)', '-2'],
    run: (operands) => round(operands, Decimal.roundDown),
  },
  {
    name: 'FLOOR',
    parameters: { number: 'number' },
    returns: 'number',
    summary: 'The nearest whole number that is not greater.',
    example: ['FLOOR(-2.1)', '-3'],
    run: (operands) => floor(operands.number(0)),
  },
  {
    name: 'CEILING',
    parameters: { number: 'number' },
    returns: 'number',
    summary: 'The nearest whole number that is not smaller.',
    example: ['CEILING(2.1)', '3'],
    run: (operands) => ceiling(operands.number(0)),
  },
  {
    name: 'ABS',
    parameters: { number: 'number' },
    returns: 'number',
    summary: 'A number without its sign.',
    example: ['ABS(-4.5)', '4.5'],
    run: (operands) => operands.number(0).abs(),
  },
  {
    name: 'MOD',
    parameters: { number: 'number', divisor: 'number' },
    returns: 'number',
    summary: 'What is left after dividing, with the sign of the divisor.',
    example: ['MOD(-1, 7)', '6'],
    run(operands, { budget }) {
      if (isEmpty(operands.value(1))) return null;
      const [number, divisor] = [operands.number(0), operands.number(1)];
      const times = floor(divide(number, divisor, budget));
      const rest = number.minus(multiply(times, divisor, budget));
      // The quotient is rounded, and may have reached a whole number from just below it.
      return rest.eq(ZERO) || rest.s === divisor.s ? rest : rest.plus(divisor);
    },
  },
  {
    name: 'SQRT',
    parameters: { number: 'number' },
    returns: 'number',
    summary: 'The square root, to 14 digits.',
    example: ['SQRT(6.25)', '2.5'],
    run: (operands, { budget }) => power(operands.number(0), HALF, budget),
  },
  {
    name: 'VALUE',
    parameters: { text: 'text' },
    returns: 'number',
    summary: 'The number that a text spells.',
    example: ['VALUE("0012.50")', '12.5'],
    run: (operands) => (isEmpty(operands.value(0)) ? null : operands.number(0)),
  },
];

function round(operands: Operands, mode: Big.RoundingMode): Big {
  const places = operands.integer(1);
  if (Math.abs(places) > MAX_DIGITS) {
    throw new ExpressionError(`A number can be rounded to at most ${MAX_DIGITS} places.`);
  }
  return operands.number(0).round(places, mode);
}
