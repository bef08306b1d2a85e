// A spreadsheet runs a CSV cell that starts like a formula, unless an apostrophe comes first.

/** Apostrophes are passed over, so that a text's own can be told from the one that is added. */
const FORMULA = /^[\s']*[=+\-@＝＋－＠]/;
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?$/;

export function guarded(text: string): string {
  return FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
}

export function unguarded(text: string): string {
  return text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;
}
