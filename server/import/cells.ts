import Big from 'big.js';
import { foldCase } from '#shared/expressions/text';
import type { Field } from '#shared/fields/field';
import { placeOf } from '#shared/fields/location';
import type { Json } from '#shared/model/document';
import { oncePer } from '#shared/model/once-per';
import { Refusal } from '#shared/model/problem';
import { userNamed } from '../auth/users';
import type { Config } from '../commit/config';
import type { Column } from './columns';
import type { Finder } from './finder';
import { quoted, tidy, type Row } from './table';

// Not translated.
const YES = new Set('yes y true t 1 x ✓ on ja waar wahr oui vrai sí si verdadero'.split(' '));
// Not translated.
const NO = new Set('no n false f 0 off nee nein onwaar falsch non faux falso'.split(' '));

/** What a sheet's arithmetic leaves this far beyond a field's last digit is not meant. */
const NOISE_DIGITS = 6;

export function textOf({ index }: Column, { cells }: Row): string {
  return cells[index] ?? '';
}

/** Turns what a person wrote into what the field takes. The field's own checks come after. */
export async function readCell(column: Column, row: Row, finder: Finder): Promise<Json> {
  const { field, heading } = column;
  const value = readPlain(column, row);
  if (typeof value !== 'string') return value;
  if (field.type === 'user') return usernameFor(finder, heading, value);
  return field.type === 'reference' ? finder.reference(heading, field.to, value) : value;
}

const usersByFullName = oncePer((users: Config['users']) =>
  users.toList().groupBy(({ displayName }) => foldCase(displayName)),
);

/** A planning names people as the screens do, so a full name that only one user has will do. */
function usernameFor({ config }: Finder, heading: string, text: string): string {
  const named = userNamed(config, text);
  if (named) return named.username;
  const [user, namesake] = usersByFullName(config.users).get(foldCase(text)) ?? [];
  if (!user) throw new Refusal('invalid', `${heading}: no user is called ${quoted(text)}.`);
  if (!namesake) return user.username;
  throw new Refusal(
    'invalid',
    `${heading}: several users are called ${quoted(text)}. Give a username.`,
  );
}

/** As `readCell`, but users and references stay as they are written. */
export function readPlain(column: Column, row: Row): Json {
  const { field, notation, heading, index } = column;
  const text = textOf(column, row);
  const { number, moment, fault } = row.typed?.[index] ?? {};
  if (text === '') return null;
  if (fault) throw new Refusal('invalid', `${heading} ${fault}.`);
  if (number && (field.kind === 'integer' || field.kind === 'decimal')) {
    return readExact(field, number, text);
  }
  if (notation) return notation.read((field.kind === 'datetime' && moment) || text);
  switch (field.type) {
    case 'boolean':
      return readBoolean(column, text);
    case 'choice':
      return readChoice(field.options, text);
    case 'location':
      return readPlace(text);
    default:
      // Nothing is made of text, so that `0E8` and `007` stay as they are.
      return text;
  }
}

/** True of a stored text that a sheet could not show any better, spaces around it and all. */
export function isShownBy(stored: Json | undefined, column: Column, row: Row): boolean {
  const isText = column.field.kind === 'text' && typeof stored === 'string';
  return isText && tidy(stored) === textOf(column, row);
}

function readExact(field: Field, number: string, shown: string): string {
  const { scale = 0, unit = '' } = field.type === 'decimal' ? field : {};
  // A sheet keeps 21% as 0.21.
  const factor = unit === '%' && shown.includes('%') ? 100 : 1;
  return new Big(number)
    .times(factor)
    .round(scale + NOISE_DIGITS)
    .toFixed();
}

function readBoolean({ heading }: Column, text: string): boolean {
  const word = text.toLowerCase();
  if (YES.has(word) || NO.has(word)) return YES.has(word);
  throw new Refusal('invalid', `${heading}: ${quoted(text)} is not yes or no.`);
}

export function readChoice(
  options: readonly { name: string; label: string }[],
  text: string,
): string {
  if (options.some(({ name }) => name === text)) return text;
  const fold = (words: string): string => foldCase(tidy(words).normalize()).replace(/\s+/g, ' ');
  const wanted = fold(text);
  const [only, other] = options.filter(({ name, label }) =>
    [name, label].map(fold).includes(wanted),
  );
  return only && !other ? only.name : text;
}

/** An export adds the accuracy, as in `52.09, 5.12 ±8 m`. */
function readPlace(text: string): Json {
  const accuracy = /±(\d+(?:\.\d+)?) m$/.exec(text);
  const place = accuracy && placeOf(text.slice(0, accuracy.index));
  return place ? { ...place, accuracy: Number(accuracy[1]) } : text;
}
