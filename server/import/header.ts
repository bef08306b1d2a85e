import { Refusal } from '#shared/model/problem';
import { Ambiguity } from './ambiguity';
import type { Spreadsheet } from './spreadsheet';
import { quoted, widthOf, type HeaderScore, type Row, type Table } from './table';

/**
 * The row that the caller has named, or else the best. A row of data can hold the names of more
 * fields than the header does, such as "Phone" and "No", and all above it would be lost.
 */
export async function settleHeader(
  { table, header: best }: Spreadsheet,
  scoreOf: HeaderScore,
  named: number | undefined,
): Promise<Row | undefined> {
  if (named !== undefined) return rowNumbered(table, named);
  if (!best) return undefined;

  const above = await rowsUpTo(table, best.number - 1);
  const wide = above.filter(({ cells }) => widthOf(cells) >= widthOf(best.cells));
  // A single such row may well be a note, so it has to show both signs of a header.
  const rival = wide.find(({ cells }) => {
    const [isNaming, isWider] = [scoreOf(cells) >= 1, widthOf(cells) > scoreOf(best.cells)];
    return wide.length > 1 ? isNaming || isWider : isNaming && isWider;
  });
  if (!rival) return best;
  throw new Ambiguity({
    name: 'header',
    message: `The headings could be in row ${rival.number} or in row ${best.number}.`,
    answers: [rival, best].map(({ number, cells }) => ({
      value: String(number),
      label: `Row ${number}: ${quoted(cells.join(', '))}`,
    })),
  });
}

async function rowNumbered(table: Table, number: number): Promise<Row> {
  for await (const row of table()) {
    if (row.number === number) return row;
    if (row.number > number) break;
  }
  const message = `Row ${number} is empty, so it cannot hold the headings.`;
  throw new Refusal('invalid', message, { field: 'header' });
}

async function rowsUpTo(table: Table, last: number): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const row of table()) {
    if (row.number > last) break;
    rows.push(row);
  }
  return rows;
}
