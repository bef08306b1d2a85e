export interface Row {
  /** As a spreadsheet shows it: from 1, with empty rows counted. */
  readonly number: number;
  /** As the sheet shows them, but for dates, which are in ISO 8601. */
  readonly cells: readonly string[];
  /** By column, for the cells of a workbook that hold more than text. */
  readonly typed?: Readonly<Record<number, Typed>>;
}

export interface Typed {
  /** In plain digits, with a point. */
  readonly number?: string;
  /** A date with its time, whether the sheet shows that or not. It is in no time zone. */
  readonly moment?: string;
  /** Why the cell has no value. */
  readonly fault?: string;
}

/** The size of a sheet in Excel. */
export const SHEET = { rows: 1_048_576, columns: 16_384 };

/** What is kept of a cell's text. */
export function tidy(text: string): string {
  return text.trim().replaceAll('\r\n', '\n');
}

/** East Asian keyboards type digits and signs at full width. */
export function narrowed(text: string): string {
  return text.replace(/[\uff01-\uff5e]+/g, (wide) => wide.normalize('NFKC'));
}

/** A file's rows that hold something, whatever its format. Each call starts at the top again. */
export type Table = () => AsyncIterable<Row>;

/** How much a row looks like the header. From 1 up, it counts the cells that name a field. */
export type HeaderScore = (cells: readonly string[]) => number;

/** Where nothing is known of the columns, the header is the first of the widest rows. */
export const byWidth: HeaderScore = (cells) => 1 - 1 / (1 + widthOf(cells));

export function widthOf(cells: readonly string[]): number {
  return cells.filter(Boolean).length;
}

/** How many rows of titles and notes may stand above the header. */
const MAX_ROWS_ABOVE = 50;

/** The row near the top that names the most fields. */
export async function findHeader(
  table: Table,
  scoreOf: HeaderScore,
): Promise<{ header?: Row; score: number }> {
  let best: { header?: Row; score: number } = { score: 0 };
  let seen = 0;
  for await (const row of table()) {
    const score = scoreOf(row.cells);
    if (score > best.score) best = { header: row, score };
    if ((seen += 1) > MAX_ROWS_ABOVE) break;
  }
  return best;
}

/** A value as it goes into a message. */
export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}

/** Whether a row of a CSV file ends before this column. A workbook just leaves empty cells out. */
export function endsBefore({ cells, typed }: Row, column: number): boolean {
  return !typed && cells.length <= column;
}

/** A table that was copied out of a chat or a wiki may bring the line that closed it along. */
export function isFence({ cells: [first = '', ...rest] }: Row): boolean {
  return /^(`{3,}|~{3,}) ?\w*$/.test(first) && rest.every((cell) => cell === '');
}

/** To be asked of the last row only. */
export function looksLikeTotals({ cells }: Row): boolean {
  const [first = '', ...rest] = cells.filter((cell) => cell !== '');
  return /^(grand )?totals?:?$/i.test(first) && !rest.some((it) => /\p{L}/u.test(it));
}
