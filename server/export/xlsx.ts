import { Readable } from 'node:stream';
import Big from 'big.js';
import { ZipFile } from 'yazl';
import { DateTimeValue, DAY, instantAt, wallTime } from '#shared/expressions/dates';
import { Refusal } from '#shared/model/problem';
import { SHEET } from '../import/table';
import { DIGITS, EPOCHS, FIRST_OF_MARCH } from '../import/xlsx/formats';
import { inPieces, type Sheet, type Value } from './sheet';
import { escaped, fixedParts, SHEET_END, SHEET_PART, sheetStart, STYLES } from './xlsx-parts';

const LAST_DAY = Date.UTC(9999, 11, 31);

export function tooManyRows(): Refusal {
  const message = `A sheet holds at most ${SHEET.rows} rows. Export as CSV, or narrow the filter.`;
  return new Refusal('too_large', message);
}

export async function* xlsxOf(sheet: Sheet): AsyncIterable<Buffer> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const rows = Readable.from(sheetXml(sheet), { objectMode: false });
  rows.on('error', (error) => output.destroy(error));
  for (const [part, xml] of fixedParts(sheet.name)) zip.addBuffer(Buffer.from(xml), part);
  zip.addReadStream(rows, SHEET_PART);
  zip.end();
  try {
    yield* output;
  } finally {
    rows.destroy();
  }
}

async function* sheetXml({ headings, rows, timezone }: Sheet): AsyncIterable<string> {
  let number = 0;
  const rowXml = (row: readonly Value[]): string => {
    if ((number += 1) > SHEET.rows) throw tooManyRows();
    const textStyle = number === 1 ? STYLES.heading : STYLES.text;
    const cells = row.map((value, index) => {
      if (value === '') return '';
      const rest =
        typeof value === 'string' ? textXml(value, textStyle) : valueXml(value, timezone);
      return `<c r="${lettersOf(index)}${number}" ${rest}</c>`;
    });
    return `<row r="${number}">${cells.join('')}</row>`;
  };
  yield sheetStart(headings) + rowXml(headings);
  yield* inPieces(rows, rowXml);
  yield SHEET_END;
}

function lettersOf(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : lettersOf(Math.floor(column / 26) - 1) + last;
}

/** A cell of this type is never run as a formula. */
function textXml(text: string, style = STYLES.text): string {
  return `s="${style}" t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is>`;
}

/** What a sheet would round or shift is written as text. */
function valueXml({ kind, text, scale }: Exclude<Value, string>, zone: string): string {
  if (kind === 'boolean') return `t="b"><v>${Number(text === 'true')}</v>`;
  if (kind === 'number') {
    const style = scale === undefined ? STYLES.general : STYLES.number + scale;
    return new Big(text).c.length > DIGITS ? textXml(text) : `s="${style}"><v>${text}</v>`;
  }
  const instant = Date.parse(text);
  const wall = kind === 'date' ? instant : wallTime(new DateTimeValue(instant), zone);
  const serial = (wall - EPOCHS[1900]) / DAY;
  if (serial < FIRST_OF_MARCH || wall > LAST_DAY) return textXml(text);
  // The hour that a clock change repeats cannot be told from the first.
  if (kind === 'datetime' && instantAt(wall, zone) !== instant) return textXml(text);
  return `s="${STYLES[kind]}"><v>${serial}</v>`;
}
