import { Refusal } from '#shared/model/problem';
import { SHEET } from '../table';
import type { Cell } from './formats';
import type { Package } from './package';

interface Span {
  readonly column: number;
  readonly lastRow: number;
}

/** The cells that are merged with those below them, by their first row. */
export type Merges = ReadonlyMap<number, readonly Span[]>;

const MERGE = /mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"/g;
const LONGEST_MATCH = 40;

/** `A1` is in column 0. */
export function columnOf(reference: string): number {
  let column = 0;
  for (const letter of reference) {
    if (letter < 'A') break;
    column = column * 26 + letter.charCodeAt(0) - 64;
  }
  return column - 1;
}

/** They are listed after all the rows. A search finds them at a fraction of the cost of parsing. */
export async function findMerges(zip: Package, part: string): Promise<Merges> {
  const merges = new Map<number, Span[]>();
  let [tail, count] = ['', 0];
  for await (const piece of zip.text(part)) {
    const text = tail + piece;
    for (const [, letters = '', first, last] of text.matchAll(MERGE)) {
      if (first === last) continue;
      if ((count += 1) > SHEET.rows) throw new Refusal('too_large', 'Too many cells are merged.');
      const spans = merges.get(Number(first)) ?? [];
      spans.push({ column: columnOf(letters), lastRow: Number(last) });
      merges.set(Number(first), spans);
    }
    tail = text.slice(-LONGEST_MATCH);
  }
  return merges;
}

/** Gives a merged cell's value to each row that it stands beside. It must be shown rows in order. */
export function mergeFiller(merges: Merges): (row: number, cells: Map<number, Cell>) => void {
  const open = new Map<number, { cell: Cell; lastRow: number }>();
  return (row, cells) => {
    for (const [column, { cell, lastRow }] of open) {
      if (row > lastRow) open.delete(column);
      else cells.set(column, cell);
    }
    for (const { column, lastRow } of merges.get(row) ?? []) {
      const cell = cells.get(column);
      if (cell) open.set(column, { cell, lastRow });
    }
  };
}
