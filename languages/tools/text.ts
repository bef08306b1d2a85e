/** Where something stands in its file. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A text for people, as it was found in a source file. */
export interface Text extends Span {
  /** What a translation has to be written as: an expression, a property's key, or markup. */
  readonly place: 'script' | 'key' | 'markup';
  /** The English, with `{0}` for its first value. A plural has two forms. */
  readonly forms: readonly string[];
  readonly values: readonly Value[];
}

export interface Value extends Span {
  /** Such as a link in the middle of a sentence. */
  readonly isElement?: boolean;
}

export type Piece = string | Value;

export const PLACEHOLDER = /\{(\d+)\}/g;

/** Numbers the values. One that is written twice, or in both forms of a plural, has one number. */
export function wordingOf(source: string, ...forms: Piece[][]): Pick<Text, 'forms' | 'values'> {
  const values: Value[] = [];
  const code = ({ start, end }: Span): string => source.slice(start, end);
  const write = (piece: Piece): string => {
    if (typeof piece === 'string') return piece;
    const known = values.findIndex((value) => code(value) === code(piece));
    return `{${known < 0 ? values.push(piece) - 1 : known}}`;
  };
  return { forms: forms.map((pieces) => pieces.map(write).join('')), values };
}

export function hasWords(form: string): boolean {
  return /\p{L}{2}/u.test(form.replace(/\{\w+\}/g, ''));
}

const CODE = /[_=<>\\[\]|]|\{(?!\d)|[a-z][A-Z]|\w\/\w|--|\w\(|^[./#@]|^\w+(-[A-Z]\w*)+$/;
const PROTOCOL = /^(SELECT|INSERT|UPDATE|DELETE|CREATE|Authorization$|Bearer|Basic) ?|^\(.*\)$/;
const CAPITALIZED = /^(\W|\{\d+\})*[A-Z]([a-z]|[A-Z]*:? .*[a-z]{2})/s;
const PHRASE = /(^|\s)[a-z]{2,}[,:]? [\w{“"'(]|[\w}”][,:]? \(?[a-z]{2,}([\s.,:…)]|$)/;
const SENTENCE = /[a-z]+ [a-z]+ .*[.?…]$/s;

/** A capitalized word or a few words are for people. `in_progress` and `ArrowUp` are not. */
export function readsAsProse(form: string): boolean {
  if (PROTOCOL.test(form)) return false;
  if (SENTENCE.test(form)) return true;
  return !CODE.test(form) && (CAPITALIZED.test(form) || PHRASE.test(form));
}
