import { foldCase } from '#shared/expressions/text';
import type { Json } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import { userNamed } from '../auth/users';
import type { Column } from './columns';
import type { Finder } from './finder';
import { quoted } from './table';

const YES = new Set('yes y true t 1 x ✓ on ja waar wahr oui vrai sí si verdadero'.split(' '));
const NO = new Set('no n false f 0 off nee nein onwaar falsch non faux falso'.split(' '));

/** Turns what a person wrote into what the field takes. The field's own checks come after. */
export async function readCell(column: Column, text: string, finder: Finder): Promise<Json> {
  const { field, notation } = column;
  if (text === '') return null;
  if (notation) return notation.read(text);
  switch (field.type) {
    case 'boolean':
      return readBoolean(column, text);
    case 'choice':
      return readChoice(field.options, text);
    case 'user':
      return userNamed(finder.config, text)?.username ?? text;
    case 'reference':
      return finder.reference(column.heading, field.to, text);
    default:
      // Nothing is made of text, so that `0E8` and `007` stay as they are.
      return text;
  }
}

function readBoolean({ heading }: Column, text: string): boolean {
  const word = text.toLowerCase();
  if (YES.has(word) || NO.has(word)) return YES.has(word);
  throw new Refusal('invalid', `${heading}: ${quoted(text)} is not yes or no.`);
}

function readChoice(options: readonly { name: string; label: string }[], text: string): string {
  if (options.some(({ name }) => name === text)) return text;
  const fold = (words: string): string => foldCase(words.normalize()).replace(/\s+/g, ' ');
  const wanted = fold(text);
  const [only, other] = options.filter(({ name, label }) =>
    [name, label].map(fold).includes(wanted),
  );
  return only && !other ? only.name : text;
}
