import { areEqual } from '../compare';
import { ExpressionError } from '../errors';
import { assertTextLength, type Budget, READ_COST } from '../limits';
import { Decimal } from '../numbers';
import { foldCase, joinTexts } from '../text';
import { toText } from '../values';
import type { FunctionDefinition, Operands } from './definition';

export const TEXT_FUNCTIONS: readonly FunctionDefinition[] = [
  {
    name: 'CONCAT',
    parameters: { 'values…': 'any' },
    returns: 'text',
    summary: 'Values and lists of values as one text.',
    example: ['CONCAT("WO-", 17)', 'WO-17'],
    run: (operands) => joinTexts(operands.filled().map(toText)),
  },
  {
    name: 'LEN',
    parameters: { text: 'text' },
    returns: 'number',
    summary: 'The number of characters.',
    example: ['LEN("pump")', '4'],
    run: (operands, { budget }) => new Decimal(characters(operands, budget).length),
  },
  {
    name: 'UPPER',
    parameters: { text: 'text' },
    returns: 'text',
    summary: 'The text in capitals.',
    example: ['UPPER("nl-12")', 'NL-12'],
    run: (operands) => operands.text(0).toUpperCase(),
  },
  {
    name: 'LOWER',
    parameters: { text: 'text' },
    returns: 'text',
    summary: 'The text in small letters.',
    example: ['LOWER("NL-12")', 'nl-12'],
    run: (operands) => operands.text(0).toLowerCase(),
  },
  {
    name: 'TRIM',
    parameters: { text: 'text' },
    returns: 'text',
    summary: 'The text without spaces around it, and with single spaces inside it.',
    example: ['TRIM("  north   gate ")', 'north gate'],
    run: (operands) => operands.text(0).trim().replace(/ +/g, ' '),
  },
  {
    name: 'LEFT',
    parameters: { text: 'text', 'count?': 'number' },
    returns: 'text',
    summary: 'The first character or characters.',
    example: ['LEFT("1012 AB", 4)', '1012'],
    run: (operands, { budget }) =>
      characters(operands, budget)
        .slice(0, atLeast(0, operands.integer(1, 1)))
        .join(''),
  },
  {
    name: 'RIGHT',
    parameters: { text: 'text', 'count?': 'number' },
    returns: 'text',
    summary: 'The last character or characters.',
    example: ['RIGHT("1012 AB", 2)', 'AB'],
    run(operands, { budget }) {
      const count = atLeast(0, operands.integer(1, 1));
      return count === 0 ? '' : characters(operands, budget).slice(-count).join('');
    },
  },
  {
    name: 'MID',
    parameters: { text: 'text', start: 'number', count: 'number' },
    returns: 'text',
    summary: 'The characters from a position, counted from 1.',
    example: ['MID("WO-2027-17", 4, 4)', '2027'],
    run(operands, { budget }) {
      const start = atLeast(1, operands.integer(1)) - 1;
      const end = start + atLeast(0, operands.integer(2));
      return characters(operands, budget).slice(start, end).join('');
    },
  },
  {
    name: 'CONTAINS',
    parameters: { text: 'any', part: 'any' },
    returns: 'boolean',
    summary: 'Whether a text has a part, in any letter case; or whether a list has an item.',
    example: ['CONTAINS("Leaking valve", "LEAK")', 'true'],
    run(operands, { scope, budget }) {
      const [whole, part] = [operands.value(0), operands.value(1)];
      if (Array.isArray(whole)) return whole.some((item) => areEqual(item, part, scope.timezone));
      return search(foldCase(toText(whole)), foldCase(toText(part)), budget) >= 0;
    },
  },
  {
    name: 'STARTSWITH',
    parameters: { text: 'text', part: 'text' },
    returns: 'boolean',
    summary: 'Whether a text starts with a part, in any letter case.',
    example: ['STARTSWITH("WO-17", "wo")', 'true'],
    run(operands) {
      const part = foldCase(operands.text(1));
      return part !== '' && foldCase(operands.text(0)).startsWith(part);
    },
  },
  {
    name: 'ENDSWITH',
    parameters: { text: 'text', part: 'text' },
    returns: 'boolean',
    summary: 'Whether a text ends with a part, in any letter case.',
    example: ['ENDSWITH("plan.PDF", ".pdf")', 'true'],
    run(operands) {
      const part = foldCase(operands.text(1));
      return part !== '' && foldCase(operands.text(0)).endsWith(part);
    },
  },
  {
    name: 'FIND',
    parameters: { part: 'text', text: 'text' },
    returns: 'number',
    summary: 'The position of a part, counted from 1, or 0 if it is missing. Letter case counts.',
    example: ['FIND("-", "WO-17")', '3'],
    run(operands, { budget }) {
      const text = operands.text(1);
      const index = search(text, operands.text(0), budget);
      return new Decimal(index < 0 ? 0 : Array.from(text.slice(0, index)).length + 1);
    },
  },
  {
    name: 'SUBSTITUTE',
    parameters: { text: 'text', old: 'text', new: 'text' },
    returns: 'text',
    summary: 'The text with a part replaced wherever it occurs. Letter case counts.',
    example: ['SUBSTITUTE("06 12 34", " ", "")', '061234'],
    run: (operands, { budget }) => joinTexts(split(operands, budget), operands.text(2)),
  },
  {
    name: 'SPLIT',
    parameters: { text: 'text', separator: 'text' },
    returns: 'list',
    summary: 'The list of the parts between separators.',
    example: ['SPLIT("a;b", ";")', 'a, b'],
    run: (operands, { budget }) => split(operands, budget),
  },
  {
    name: 'REPEAT',
    parameters: { text: 'text', times: 'number' },
    returns: 'text',
    summary: 'The text a number of times over.',
    example: ['REPEAT("*", 3)', '***'],
    run(operands) {
      const [text, times] = [operands.text(0), atLeast(0, operands.integer(1))];
      assertTextLength(text.length * times);
      return text && text.repeat(times);
    },
  },
  {
    name: 'FULLNAME',
    parameters: { username: 'text' },
    returns: 'text',
    summary: 'The name that a user goes by, or the username if that is not known.',
    example: ['FULLNAME("ann")', 'Ann de Vries'],
    run(operands, { scope }) {
      const username = operands.text(0);
      if (username === '') return null;
      const person = scope.user?.username === username ? scope.user : scope.person?.(username);
      return person?.displayName ?? username;
    },
  },
];

/** The first operand by code point, so that an emoji is never cut in half. */
function characters(operands: Operands, budget: Budget): string[] {
  const text = operands.text(0);
  budget.spend(text.length * 4);
  return Array.from(text);
}

/** The first operand, cut at the second. */
function split(operands: Operands, budget: Budget): string[] {
  const [text, separator] = [operands.text(0), operands.text(1)];
  if (text === '') return [];
  if (search(text, separator, budget) < 0) return [text];
  budget.spend((text.length / separator.length) * READ_COST);
  return text.split(separator);
}

/** Where `part` starts, or -1. An empty part is found nowhere. */
function search(text: string, part: string, budget: Budget): number {
  // At worst, a search tries most of the part at each position.
  budget.spend((text.length * part.length) / 16);
  return part === '' ? -1 : text.indexOf(part);
}

function atLeast(least: number, number: number): number {
  if (number < least) throw new ExpressionError(`A number of at least ${least} is needed here.`);
  return number;
}
