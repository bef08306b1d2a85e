import type { Stack } from '@lezer/lr';
import { And, False, In, Not, Null, Or, True } from './parser.generated.terms';

const KEYWORDS = new Map([
  ['AND', And],
  ['OR', Or],
  ['NOT', Not],
  ['IN', In],
  ['TRUE', True],
  ['FALSE', False],
  ['NULL', Null],
]);

/** Lets the parser know a keyword in any letter case. */
export const keyword: (name: string, stack: Stack) => number = (name) =>
  KEYWORDS.get(name.toUpperCase()) ?? -1;
