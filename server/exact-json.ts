import { isSafeNumber, parse } from 'lossless-json';
import type { Json } from '#shared/model/document';

// A number that JavaScript would round, such as a long id or amount, is kept as its digits.

/** No shorter number loses anything. */
const LONG_NUMBER = /[:,[]\s*-?\d[\d.]{15}/;

/** An exponent marks a floating-point number, which may be spelled with more digits than it has. */
export function exactNumber(digits: string): number | string {
  const isFloat = /e/i.test(digits) && Number.isFinite(Number(digits));
  return isFloat || isSafeNumber(digits) ? Number(digits) : digits;
}

export function exactJson(text: string): Json {
  return parse(text, null, {
    parseNumber: exactNumber,
    onDuplicateKey: (it) => it.newValue,
  }) as Json;
}

/** The same for a request that has been parsed already, by a much quicker parser. */
export function exactBody(text: string, parsed: Json): Json {
  return LONG_NUMBER.test(text) ? exactJson(text.trim()) : parsed;
}
