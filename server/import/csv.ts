import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { unguarded } from '#shared/expressions/formula-guard';
import type { Limits } from '#shared/model/limits';
import { Refusal } from '#shared/model/problem';
import { findHeader, SHEET, tidy, type HeaderScore, type Row, type Table } from './table';

const SEPARATORS = [',', ';', '\t', '|'];

/** Parsing this much holds up no other request for long. */
const CHUNK_BYTES = 16_384;

interface Parsed {
  readonly record: string[];
  readonly raw: string;
}

/** The separator is the one under which the header names the most fields. */
export async function openCsv(path: string, limits: Limits, scoreOf: HeaderScore): Promise<Table> {
  const tableWith = (separator: string): Table => {
    return () => rowsOf(path, separator, limits);
  };
  let best = { table: tableWith(','), score: 0 };
  for (const table of SEPARATORS.map(tableWith)) {
    const { score } = await findHeader(() => untilFault(table()), scoreOf);
    if (score > best.score) best = { table, score };
  }
  return best.table;
}

/** Under the wrong separator a sound file may look broken. A real fault comes up again later. */
async function* untilFault(rows: AsyncIterable<Row>): AsyncIterable<Row> {
  try {
    yield* rows;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

async function* rowsOf(path: string, separator: string, limits: Limits): AsyncIterable<Row> {
  const parser = parse({
    delimiter: separator,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    raw: true,
    ltrim: true,
    max_record_size: limits.documentBytes,
    // Past the size of a sheet, a file of bare commas or line ends would cost dearly.
    ignore_last_delimiters: SHEET.columns,
  });
  // A failure anywhere in the pipeline is thrown by the loop below.
  const records = pipeline(textOf(path), parser, () => undefined) as AsyncIterable<Parsed>;
  let number = 0;
  let empty = 0;
  try {
    for await (const { record, raw } of records) {
      // Excel takes this line as an instruction, and does not show it.
      if (number === 0 && /^sep=.?$/.test(record.join(''))) continue;
      number += 1;
      const cells = record.map((cell) => tidy(unguarded(mended(cell, raw, number))));
      if (cells.some((cell) => cell !== '')) yield { number, cells };
      else if ((empty += 1) > SHEET.rows) {
        throw new Refusal('too_large', `A file may have at most ${SHEET.rows} empty rows.`);
      }
    }
  } catch (error) {
    throw error instanceof CsvError ? refusalOf(error, limits) : error;
  }
}

/**
 * The parser leaves a cell as it is written if more follows its closing quote. That suits `"Big" box`,
 * but a quote that was never closed has then swallowed the rows up to the next quote.
 */
function mended(cell: string, raw: string, row: number): string {
  if (!cell.startsWith('"') || raw.includes(`"${cell.replaceAll('"', '""')}"`)) return cell;
  const [, padded] = /^"(.*)"[ \t]+$/s.exec(cell) ?? [];
  if (padded !== undefined || !/[\r\n]/.test(cell)) return padded ?? cell;
  throw new Refusal('invalid', `Row ${row} opens a quote that is never closed.`);
}

async function* textOf(path: string): AsyncIterable<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const bytes of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
      yield decoder.decode(bytes, { stream: true });
    }
    yield decoder.decode();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new Refusal(
      'invalid',
      'The file is not text in UTF-8. Save it again as XLSX or "CSV UTF-8".',
    );
  }
}

function refusalOf(error: CsvError, { documentBytes }: Limits): Refusal {
  const row = `Row ${Number(error.records) + 1}`;
  if (error.code === 'CSV_MAX_RECORD_SIZE') {
    const message = `${row} holds more than ${documentBytes} bytes, or opens a quote that is never closed.`;
    return new Refusal('too_large', message);
  }
  const isUnclosed = error.code === 'CSV_QUOTE_NOT_CLOSED';
  const fault = isUnclosed ? 'opens a quote that is never closed' : 'has a quote out of place';
  return new Refusal('invalid', `${row} ${fault}.`);
}
