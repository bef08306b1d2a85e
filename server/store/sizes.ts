/** A page of rows ends once it holds this much, however few they are (G12). */
export const PAGE_BYTES = 8 * 1024 * 1024;

/** Divides rows by their sizes, which both databases know without reading the values. */
export function* inPages<Row extends { bytes: number }>(
  rows: readonly Row[],
  maxBytes = PAGE_BYTES,
): Generator<{ first: Row; last: Row }> {
  let first: Row | undefined;
  let bytes = 0;
  for (const row of rows) {
    first ??= row;
    bytes += row.bytes;
    if (bytes < maxBytes && row !== rows.at(-1)) continue;
    yield { first, last: row };
    [first, bytes] = [undefined, 0];
  }
}
