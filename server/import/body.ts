import { Refusal } from '#shared/model/problem';
import { widthOf, type Row, type Table } from './table';

/**
 * The rows below the header. Files that were pasted together repeat it. If their columns differ,
 * one part would be misread, or lost above the header.
 */
export async function* bodyOf(table: Table, header: Row): AsyncIterable<Row> {
  const known = new Set(header.cells.filter(Boolean).map(lowered));
  const spelling = spellingOf(header);
  let caption: Row | undefined;
  for await (const row of table()) {
    if (row.number === header.number) continue;
    const isHeadings = holdsHeadings(row, known);
    if (row.number < header.number) {
      // Headings are only a caption as long as they have no rows of their own.
      if (caption) throw twoTables(caption, header);
      if (isHeadings) caption = row;
    } else if (!isHeadings) yield row;
    else if (spellingOf(row) !== spelling) throw twoTables(header, row);
  }
}

function lowered(cell: string): string {
  return cell.toLowerCase();
}

function spellingOf({ cells }: Row): string {
  return lowered(cells.slice(0, cells.findLastIndex(Boolean) + 1).join());
}

/** A row of data may hold a heading by chance, but hardly several that make up most of it. */
function holdsHeadings({ cells }: Row, known: ReadonlySet<string>): boolean {
  const shared = cells.filter((cell) => known.has(lowered(cell)));
  if (2 * shared.length <= widthOf(cells)) return false;
  return new Set(shared).size >= Math.min(2, known.size);
}

function twoTables(first: Row, second: Row): Refusal {
  const message = `Rows ${first.number} and ${second.number} have different headings. Give each table a file of its own.`;
  return new Refusal('invalid', message);
}
