import { Refusal } from '#shared/model/problem';
import { SHEET, tidy, type Row, type Typed } from '../table';
import { numberCell, type Cell } from './formats';
import { columnOf, mergeFiller, type Merges } from './merges';
import { damaged, unpacksTooLarge, type Attributes, type Package, type Visitor } from './package';
import { RichText, unescaped, type SharedStrings } from './strings';

/** What all the sheets of a workbook draw on. */
export interface Book {
  readonly zip: Package;
  readonly strings: SharedStrings;
  readonly patterns: readonly (string | undefined)[];
  readonly epoch: number;
}

const UNCALCULATED = 'has a formula with no result. Open the file in a spreadsheet and save it';

export async function* rowsOf(book: Book, part: string, merges: Merges): AsyncIterable<Row> {
  const { limits } = book.zip;
  const reader = new SheetReader(book);
  const fillMerged = mergeFiller(merges);
  // Shared texts and skipped columns unpack once more, so they count as they would in a CSV file.
  let size = 0;
  const pieces = book.zip.walk(part, reader)[Symbol.asyncIterator]();
  try {
    while (!(await pieces.next()).done) {
      for (const [number, cells] of reader.rows.splice(0)) {
        fillMerged(number, cells);
        const row = rowOf(number, cells);
        size += row.cells.reduce((sum, cell) => sum + cell.length + 1, 0);
        if (size > limits.importBytes) throw unpacksTooLarge(limits);
        yield row;
      }
    }
  } finally {
    await pieces.return?.();
  }
}

function rowOf(number: number, found: ReadonlyMap<number, Cell>): Row {
  const cells = new Array<string>(Math.max(...found.keys()) + 1).fill('');
  const typed: Record<number, Typed> = {};
  for (const [column, cell] of found) {
    cells[column] = cell.text;
    if (cell.typed) typed[column] = cell.typed;
  }
  return { number, cells, typed };
}

/** Gathers the cells that hold something, row by row. */
class SheetReader implements Visitor {
  readonly rows: [number: number, cells: Map<number, Cell>][] = [];
  readonly #inline: RichText;
  #cells = new Map<number, Cell>();
  #at = { row: 0, column: -1 };
  #size = { row: 0, sheet: 0 };
  #cell: { attributes: Attributes; value?: string; hasFormula?: boolean } = { attributes: {} };

  constructor(readonly book: Book) {
    this.#inline = new RichText(book.zip.limits.documentBytes);
  }

  open(name: string, attributes: Attributes): void {
    const { r: place } = attributes;
    if (name === 'c') {
      this.#at.column = place ? columnOf(place) : this.#at.column + 1;
      if (this.#at.column < 0 || this.#at.column >= SHEET.columns) throw damaged();
      this.#cell = { attributes };
    } else if (name === 'row') {
      const row = place ? Number(place) : this.#at.row + 1;
      if (!Number.isInteger(row) || row <= this.#at.row || row > SHEET.rows) throw damaged();
      [this.#at, this.#cells, this.#size.row] = [{ row, column: -1 }, new Map(), 0];
    } else this.#inline.open(name);
  }

  close(name: string, text: string): void {
    if (name === 'v') this.#cell.value = text;
    else if (name === 'f') this.#cell.hasFormula = true;
    else if (name === 'c') this.#keep(this.#read());
    else if (name !== 'row') this.#inline.close(name, text);
    else if (this.#cells.size > 0) this.rows.push([this.#at.row, this.#cells]);
  }

  #keep(cell: Cell): void {
    const { limits } = this.book.zip;
    if (cell.text !== '') this.#cells.set(this.#at.column, cell);
    if ((this.#size.sheet += cell.text.length) > limits.importBytes) throw unpacksTooLarge(limits);
    if ((this.#size.row += cell.text.length) > limits.documentBytes) {
      const message = `Row ${this.#at.row} holds more than ${limits.documentBytes} bytes.`;
      throw new Refusal('too_large', message);
    }
  }

  #read(): Cell {
    const { strings, patterns, epoch } = this.book;
    const { attributes, value = '', hasFormula } = this.#cell;
    const { t: type, s: style = 0 } = attributes;
    if (type === 'inlineStr') return { text: tidy(this.#inline.take() || value) };
    if (value === '') {
      const isMissing = hasFormula && (type !== 'str' || this.#cell.value === undefined);
      return isMissing ? { text: '=', typed: { fault: UNCALCULATED } } : { text: '' };
    }
    switch (type) {
      case 's':
        return { text: tidy(strings.at(Number(value))) };
      case 'str':
      case 'd':
        return { text: tidy(unescaped(value)) };
      case 'b':
        return { text: value === '1' || value === 'true' ? 'TRUE' : 'FALSE' };
      case 'e':
        return { text: value, typed: { fault: `holds the error ${value.slice(0, 20)}` } };
      default:
        return numberCell(value.trim(), patterns[Number(style)], epoch);
    }
  }
}
