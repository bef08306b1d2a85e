import { hash } from 'node:crypto';
import type { Limits } from '#shared/model/limits';
import { Refusal } from '#shared/model/problem';
import { openScratch } from '../store/scratch';
import { bodyOf } from './body';
import { readPlain, textOf } from './cells';
import type { Column, Layout } from './columns';
import { isFence, looksLikeTotals, type Row, type Table } from './table';

/** The rows of one document: one, or with lines several. */
export interface Entry {
  readonly rows: [Row, ...Row[]];
  /** Why it is refused, if the file alone shows that. */
  readonly fault?: RowRefusal;
}

export class RowRefusal extends Refusal {
  constructor(
    readonly row: Row,
    message: string,
  ) {
    super('invalid', message);
  }
}

/** For `catch`: says which row a refusal is about, unless it says so already. */
export function refusalAt(row: Row, error: unknown): RowRefusal {
  if (!(error instanceof Refusal)) throw error;
  return error instanceof RowRefusal ? error : new RowRefusal(row, error.message);
}

/** People leave out empty cells at the end of a row, but so does a file that was cut off. */
export function cutShort(row: Row, { heading }: Column): RowRefusal {
  const message = `The row ends before ${heading}. To clear what is stored there, give it an empty cell.`;
  return new RowRefusal(row, message);
}

/** Puts rows together by their key. What it must remember of them is on disk. */
export class Entries {
  readonly #scratch = openScratch(`
    CREATE TABLE keys (key BLOB PRIMARY KEY, first INTEGER) WITHOUT ROWID;
    CREATE TABLE rows (first INTEGER, number INTEGER, row TEXT);
    CREATE INDEX in_order ON rows (first, number)`);
  readonly #claim = this.#scratch
    .prepare(
      'INSERT INTO keys VALUES (?, ?) ON CONFLICT DO UPDATE SET first = first RETURNING first',
    )
    .pluck();
  readonly #rowsOf = this.#scratch
    .prepare('SELECT row FROM rows WHERE first = ? ORDER BY number')
    .pluck();

  constructor(
    readonly table: Table,
    readonly layout: Layout,
    readonly limits: Limits,
    /** The last that could be a document, which is where totals stand. */
    readonly lastRow: number,
  ) {}

  /** The rows of a document may be far apart, so with lines all are sorted first. Counts them. */
  async gather(signal?: AbortSignal): Promise<number> {
    const add = this.#scratch.prepare('INSERT INTO rows VALUES (?, ?, ?)');
    let [count, first] = [0, 0];
    for await (const row of bodyOf(this.table, this.layout.header)) {
      signal?.throwIfAborted();
      if (first === 0 || !this.#continues(row)) first = this.#firstWithKeyOf(row);
      if (first === row.number) count += 1;
      add.run(first, row.number, JSON.stringify(row));
    }
    return count;
  }

  /** In the order of their first rows. */
  all(): AsyncIterable<Entry> | Iterable<Entry> {
    return this.layout.lines.size > 0 ? this.#gathered() : this.#single();
  }

  close(): void {
    this.#scratch.close();
  }

  async *#single(): AsyncIterable<Entry> {
    const { header, key } = this.layout;
    for await (const row of bodyOf(this.table, header)) {
      const first = key ? this.#firstWithKeyOf(row) : row.number;
      const twin = `Row ${first} has the same ${key?.heading}. Keep one of the two.`;
      const fault = first === row.number ? this.#misfit(row) : new RowRefusal(row, twin);
      yield { rows: [row], fault };
    }
  }

  *#gathered(): Iterable<Entry> {
    const next = this.#scratch.prepare('SELECT MIN(first) FROM rows WHERE first > ?').pluck();
    for (let first = next.get(0); first !== null; first = next.get(first)) {
      yield this.#entryAt(Number(first));
    }
  }

  #entryAt(first: number): Entry {
    const { lines, documentBytes } = this.limits;
    const rows: Row[] = [];
    let [size, fault]: [number, RowRefusal?] = [0];
    for (const json of this.#rowsOf.iterate(first)) {
      const row: Row & { cells: string[] } = JSON.parse(String(json));
      // What each row repeats of the first is held, and counted, once.
      for (const [index, cell] of row.cells.entries()) {
        const repeated = rows[0]?.cells[index];
        if (cell === repeated) row.cells[index] = repeated;
        else size += cell.length;
      }
      fault ??= this.#misfit(row);
      if (rows.push(row) <= lines * this.layout.lines.size && size <= 2 * documentBytes) continue;
      const message = `A document may hold at most ${lines} lines in a list, and ${documentBytes} bytes.`;
      fault = new RowRefusal(row, message);
      break;
    }
    return { rows: rows as Entry['rows'], fault };
  }

  /** People often write a document's own values only beside its first line. */
  #continues(row: Row): boolean {
    const { columns } = this.layout;
    const filled = columns.filter((column) => textOf(column, row) !== '');
    const hasOwn = columns.some(({ field }) => !field.parent);
    return hasOwn && filled.every(({ field }) => field.parent) && !this.#misfit(row);
  }

  #firstWithKeyOf(row: Row): number {
    const { grouping } = this.layout;
    if (!grouping || textOf(grouping, row) === '') return row.number;
    return Number(this.#claim.get(hash('sha1', canonical(grouping, row), 'buffer'), row.number));
  }

  #misfit(row: Row): RowRefusal | undefined {
    const { number, cells, typed } = row;
    if (isFence(row)) {
      return new RowRefusal(row, 'This is the fence of a Markdown code block, not a document.');
    }
    // In a workbook no cell can slip into the next column.
    if (!typed && cells.slice(this.layout.header.cells.length).some((cell) => cell !== '')) {
      const message =
        'The row has more cells than the header. Quote a cell that holds the separator.';
      return new RowRefusal(row, message);
    }
    if (number !== this.lastRow || !looksLikeTotals(row)) return undefined;
    const message = "The last row looks like the sheet's totals. If it is a document, move it up.";
    return new RowRefusal(row, message);
  }
}

/** `7` and `7.0` are one number, and a choice or a user is read in any letter case. */
export function canonical(column: Column, row: Row): string {
  try {
    const text = JSON.stringify(readPlain(column, row)).normalize();
    return column.field.type === 'user' ? text.toLowerCase() : text;
  } catch (error) {
    if (error instanceof Refusal) return textOf(column, row);
    throw error;
  }
}
