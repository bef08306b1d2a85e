import { parseNumber, ZERO } from '../expressions/numbers';
import type { ValueKind } from '../expressions/scope';
import { foldCase, isPlain } from '../expressions/text';
import type { Json } from '../model/document';
import type { Comparison } from './filter';

/**
 * The form in which a value is compared, or null if it is empty. Memory and SQL both make keys
 * with the functions here, which is why they agree.
 */
export type Key = string | number | null;

/** Keeps every exponent that `parseNumber` accepts positive, and four digits long. */
const EXPONENT_BIAS = 5000;

export function keyOf(json: Json | undefined, kind: ValueKind): Key {
  if (json === undefined || json === null || json === '') return null;
  if (typeof json === 'object') {
    if (Array.isArray(json) && json.length === 0) return null;
    // A structured value is only ever tested for emptiness.
    return 1;
  }
  if (typeof json === 'boolean') return Number(json);
  return kind === 'decimal' ? decimalKey(String(json)) : json;
}

/** Two fields are compared as decimals if either is one. */
export function comparedKind({ left, right }: Comparison): ValueKind {
  return 'kind' in right && right.kind === 'decimal' ? 'decimal' : left.kind;
}

/** Text that sorts as the number does, exactly, and is the same for `1.5` and `1.50`. */
export function decimalKey(text: string): string | null {
  const number = parseNumber(text);
  if (!number) return null;
  if (number.eq(ZERO)) return 'o';
  if (number.s > 0) return `p${EXPONENT_BIAS + number.e}${number.c.join('')}`;
  // Below zero everything runs backwards, and the closing letter puts -1.2 after -1.23.
  return `n${EXPONENT_BIAS - number.e}${number.c.map((digit) => 9 - digit).join('')}z`;
}

/** Text as it is sorted: without regard to letter case or accents. */
export function alphabeticalKey(text: string): string {
  if (isPlain(text)) return text.toUpperCase();
  return foldCase(text)
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '');
}

/** `Due date`, `DUE_DATE` and `dueDate` are one name. */
export function loosely(text: string): string {
  return alphabeticalKey(text).replace(/[^\p{L}\p{N}]/gu, '');
}
