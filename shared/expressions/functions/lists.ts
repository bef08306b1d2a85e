import type Big from 'big.js';
import { areEqual, type Comparator, compare, order } from '../compare';
import { asList, asNumber, spelledMoment, spelledNumber } from '../convert';
import { assertSameLength, type Evaluation } from '../evaluation';
import { OPERATION_COST } from '../limits';
import { bounded, Decimal, divide, ZERO } from '../numbers';
import { joinTexts } from '../text';
import { isEmpty, toJson, toText, type Value } from '../values';
import type { FunctionDefinition } from './definition';

export const LIST_FUNCTIONS: readonly FunctionDefinition[] = [
  {
    name: 'SUM',
    parameters: { 'numbers…': 'numbers' },
    returns: 'number',
    summary: 'The total of numbers and lists of numbers. The total of nothing is 0.',
    example: ['SUM([0.1, 0.2], 1)', '1.3'],
    run: (operands) => sum(operands.filled()),
  },
  {
    name: 'AVG',
    parameters: { 'numbers…': 'numbers' },
    returns: 'number',
    summary: 'The mean of the numbers that are not empty.',
    example: ['AVG([1, NULL, 2])', '1.5'],
    run(operands, { budget }) {
      const values = operands.filled();
      return values.length === 0 ? null : divide(sum(values), new Decimal(values.length), budget);
    },
  },
  {
    name: 'MIN',
    parameters: { 'values…': 'any' },
    returns: 'item',
    summary: 'The smallest number or earliest date. Empty values are skipped.',
    example: ['MIN([4, NULL, 9], 6)', '4'],
    run: (operands, evaluation) => extreme(operands.filled(), -1, evaluation),
  },
  {
    name: 'MAX',
    parameters: { 'values…': 'any' },
    returns: 'item',
    summary: 'The largest number or latest date. Empty values are skipped.',
    example: ['MAX(TODAY(), DATE(2027, 1, 1))', '2027-04-03'],
    run: (operands, evaluation) => extreme(operands.filled(), 1, evaluation),
  },
  {
    name: 'COUNT',
    parameters: { 'values…': 'any' },
    returns: 'number',
    summary: 'How many values, lines or documents there are, not counting empty values.',
    example: ['COUNT(["a", NULL, 0])', '2'],
    run: (operands) => new Decimal(operands.filled().length),
  },
  {
    name: 'COUNTIF',
    parameters: { list: 'any', criterion: 'any' },
    returns: 'number',
    summary: 'How many items equal a value, or pass a test such as ">5" or "<>done".',
    example: ['COUNTIF([3, 8, 12], ">5")', '2'],
    run(operands, evaluation) {
      const items = asList(operands.value(0));
      return new Decimal(items.filter(criterion(operands.value(1), evaluation)).length);
    },
  },
  {
    name: 'SUMIF',
    parameters: { list: 'any', criterion: 'any', 'numbers?': 'numbers' },
    returns: 'number',
    summary: 'The total of the items that COUNTIF would count, or of the numbers beside them.',
    example: ['SUMIF(["part", "hour", "part"], "part", [10, 45, 5])', '15'],
    run(operands, evaluation) {
      const items = asList(operands.value(0));
      const passes = criterion(operands.value(1), evaluation);
      const numbers = operands.count > 2 ? asList(operands.value(2)) : items;
      assertSameLength([items, numbers]);
      return sum(numbers.filter((_number, index) => passes(items[index] ?? null)));
    },
  },
  {
    name: 'INDEX',
    parameters: { list: 'any', position: 'number' },
    returns: 'item',
    summary: 'The item at a position, counted from 1.',
    example: ['INDEX(["a", "b", "c"], 2)', 'b'],
    run: (operands) => asList(operands.value(0))[operands.integer(1) - 1] ?? null,
  },
  {
    name: 'UNIQUE',
    parameters: { 'values…': 'any' },
    returns: 'list',
    summary: 'The values without repeats and without empty ones.',
    example: ['UNIQUE(["a", "b", "a"])', 'a, b'],
    run(operands) {
      const entries = operands.filled().map((it) => [JSON.stringify(toJson(it)), it] as const);
      return [...new Map(entries).values()];
    },
  },
  {
    name: 'JOIN',
    parameters: { list: 'any', 'separator?': 'text' },
    returns: 'text',
    summary: 'The items that are not empty as one text, with a separator or commas between them.',
    example: ['JOIN(["a", NULL, "b"], " / ")', 'a / b'],
    run(operands) {
      const items = asList(operands.value(0)).filter((item) => !isEmpty(item));
      return joinTexts(items.map(toText), operands.text(1, ', '));
    },
  },
];

function sum(values: readonly Value[]): Big {
  return bounded(values.reduce<Big>((total, value) => total.plus(asNumber(value)), ZERO));
}

function extreme(values: readonly Value[], sign: 1 | -1, { scope }: Evaluation): Value {
  const numbers = values.map(spelledNumber);
  // Decimals from outside arrive as text, in which "9" would beat "10".
  const candidates = numbers.every((number) => number !== undefined) ? numbers : values;
  let best: Value = null;
  for (const value of candidates) {
    if (best === null || order(value, best, scope.timezone) * sign > 0) best = value;
  }
  return best;
}

function criterion(wanted: Value, { scope, budget }: Evaluation): (item: Value) => boolean {
  const zone = scope.timezone;
  const test = typeof wanted === 'string' ? /^(<>|<=|>=|<|>|=)(.*)$/s.exec(wanted) : null;
  if (!test) return (item) => areEqual(item, wanted, zone);

  const text = (test[2] ?? '').trim();
  const limit = spelledNumber(text) ?? spelledMoment(text, zone) ?? text;
  return (item) => {
    budget.spend(OPERATION_COST + text.length);
    return compare(item, test[1] as Comparator, limit, zone);
  };
}
