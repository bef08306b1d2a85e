import { assertTextLength } from './limits';

/** Most text is printable ASCII, which needs none of the slow Unicode steps. */
export function isPlain(text: string): boolean {
  return !/[^ -~]/.test(text);
}

/** One spelling for all the letter cases of a text: `Straße` and `STRASSE` fold alike. */
export function foldCase(text: string): string {
  if (isPlain(text)) return text.toUpperCase();
  // Upper case comes last, because the lower case of a Greek sigma depends on its neighbours.
  return text.toLowerCase().toUpperCase().normalize('NFC');
}

/**
 * A key that `<` orders by code point, as databases do. On the text itself, `<` would put
 * surrogate pairs before the characters from U+E000 up.
 */
export function codePointKey(text: string): string {
  return text.replace(/[\ud800-\uffff]/g, (unit) => {
    const code = unit.charCodeAt(0);
    return String.fromCharCode(code >= 0xe000 ? code - 0x800 : code + 0x2000);
  });
}

/** Orders by code point, and reads no further than the shorter text. */
export function compareTexts(left: string, right: string): number {
  const length = Math.min(left.length, right.length) + 1;
  return compareKeys(codePointKey(left.slice(0, length)), codePointKey(right.slice(0, length)));
}

/** Replaces NUL and halves of surrogate pairs, which neither a URL nor a database can hold. */
export function wellFormed(text: string): string {
  return text.replace(/\0|\p{Surrogate}/gu, '\ufffd');
}

export function joinTexts(texts: readonly string[], separator = ''): string {
  const separators = separator.length * (texts.length - 1);
  assertTextLength(texts.reduce((length, text) => length + text.length, separators));
  return texts.join(separator);
}

export function compareKeys<Key extends string | number>(left: Key, right: Key): number {
  if (left === right) return 0;
  return left < right ? -1 : 1;
}

/** Cuts a long text short, and never through the middle of a character. */
export function shortened(text: string, longest: number): string {
  if (text.length <= longest) return text;
  return `${text.slice(0, longest).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

export const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;
