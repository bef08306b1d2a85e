import { stringify } from 'csv-stringify/sync';
import { guarded } from '#shared/expressions/formula-guard';
import { inPieces, type Sheet, type Value } from './sheet';

/** Without this mark, Excel does not take a file for UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

/** `1.200` is twelve hundred in half of Europe, and `1.2000` is that nowhere. */
const LIKE_THOUSANDS = /^-?[1-9]\d{0,2}\.\d{3}$/;

export async function* csvOf({ headings, rows }: Sheet): AsyncIterable<string> {
  yield BYTE_ORDER_MARK + lineOf(headings);
  yield* inPieces(rows, lineOf);
}

function lineOf(row: readonly Value[]): string {
  return stringify([row.map(textOf)], { record_delimiter: '\r\n', quoted_match: /[\r\n\t;]/ });
}

function textOf(value: Value): string {
  if (typeof value === 'string') return guarded(value);
  return LIKE_THOUSANDS.test(value.text) ? `${value.text}0` : value.text;
}
