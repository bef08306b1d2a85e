export type Format = 'csv' | 'xlsx';

/** A text, or another value in its stored form. A number may say how many decimals it shows. */
export type Value =
  | string
  | {
      readonly kind: 'number' | 'boolean' | 'date' | 'datetime';
      readonly text: string;
      readonly scale?: number;
    };

/** What is written to a file, whatever its format. */
export interface Sheet {
  readonly name: string;
  /** A workbook knows no zones, so it shows times as they are here. */
  readonly timezone: string;
  readonly headings: readonly string[];
  readonly rows: AsyncIterable<readonly Value[]>;
}

const PIECE_CHARACTERS = 32_768;

/** Spells rows as the reader asks for them, in pieces that are worth sending. */
export async function* inPieces<Row>(
  rows: AsyncIterable<Row> | Iterable<Row>,
  spell: (row: Row) => string,
): AsyncIterable<string> {
  let piece = '';
  for await (const row of rows) {
    piece += spell(row);
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}
