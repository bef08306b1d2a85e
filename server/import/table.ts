export interface Row {
  /** As a spreadsheet shows it: from 1, with empty rows counted. */
  readonly number: number;
  readonly cells: readonly string[];
}

/** A file's rows that hold something, whatever its format. Each call starts at the top again. */
export type Table = () => AsyncIterable<Row>;

/** Says how many of a row's cells name a field, which is how a header is recognised. */
export type HeaderScore = (cells: readonly string[]) => number;

/** How many rows of titles and notes may stand above the header. */
const MOST_ROWS_ABOVE = 50;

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
    if ((seen += 1) > MOST_ROWS_ABOVE) break;
  }
  return best;
}

/** A value as it goes into a message. */
export function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}

/** A table that was copied out of a chat or a wiki may bring the line that closed it along. */
export function isFence({ cells: [first = '', ...rest] }: Row): boolean {
  return /^(`{3,}|~{3,}) ?\w*$/.test(first) && rest.every((cell) => cell === '');
}
