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

export function exactJson(text: string, parseNumber = exactNumber): Json {
  return parse(text, null, { parseNumber, onDuplicateKey: (it) => it.newValue }) as Json;
}

/** The same for a request that has been parsed already. Some clients print 0.1 to 17 digits. */
export function exactBody(text: string, parsed: Json): Json {
  if (!LONG_NUMBER.test(text)) return parsed;
  return exactJson(text.trim(), (digits) => {
    const isFloat = digits.includes('.') && Number(digits).toPrecision(17) === digits;
    return isFloat ? Number(digits) : exactNumber(digits);
  });
}
