import Big from 'big.js';

export type DecimalMark = 'point' | 'comma';

/** Thousands come in groups of three; in India, in groups of two before the last three. */
function numberWith(decimal: string, thousands: string): RegExp {
  const mark = `[${thousands}'’\\s]`;
  const grouped = `[1-9]\\d{0,2}(?:${mark}\\d{3})+|[1-9]\\d?(?:${mark}\\d{2})+${mark}\\d{3}`;
  return new RegExp(`^(${grouped}|\\d*)(?:[${decimal}](\\d*))?(e[+-]?\\d{1,3})?$`, 'i');
}

const NUMBERS = { point: numberWith('.', ','), comma: numberWith(',', '.') };
const NEGATIVE = /^[-−–](.*)$|^(.*)-$|^\((.*)\)$/;
const LONGEST = 100;

/** Gives plain digits, or undefined if the text is no number with this decimal mark. */
export function readNumber(text: string, mark: DecimalMark, unit?: string): string | undefined {
  if (text.length > LONGEST) return undefined;
  // Where the field names a unit, another currency's sign is a mistake and not a decoration.
  const bare = text.replace(unit ?? /\p{Sc}/u, '').trim();
  const negative = NEGATIVE.exec(bare);
  const unsigned = negative ? negative.slice(1).join('') : bare.replace(/^\+/, '');
  const [, whole, fraction, exponent = ''] = NUMBERS[mark].exec(unsigned.trim()) ?? [];
  if (!whole && !fraction) return undefined;
  const number = new Big(`0${whole?.replace(/\D/g, '')}.${fraction || 0}${exponent}`);
  return (negative ? number.neg() : number).toFixed();
}
