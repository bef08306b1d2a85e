/** `(?,?,?)`, with a place for each value. */
export function placesFor(values: readonly unknown[]): string {
  return `(${values.map(() => '?').join()})`;
}
