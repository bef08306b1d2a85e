import { ExpressionError } from '../expressions/errors';
import type { TypeShape } from '../expressions/scope';
import { codePointKey, compareKeys } from '../expressions/text';
import type { Document } from '../model/document';
import type { Sort } from './filter';
import { alphabeticalKey, type Key } from './keys';
import { keyReader } from './match';
import { isStructured, operandNamed } from './operands';

const MAX_SORTS = 16;

/** Texts sort by their start, so that a place in a sorted list fits in an address. */
export const SORTED_CHARACTERS = 200;

const SORT = /^([+-]?)(\w+)(?:\s+(asc|desc))?$/i;

/** Reads `-dueDate,name` or `dueDate desc, name`. Throws an `ExpressionError`. */
export function parseSort(source: string, type: TypeShape): Sort[] {
  const parts = [...source.matchAll(/[^,\s][^,]*/g)];
  if (parts.length > MAX_SORTS) {
    const span = { from: 0, to: source.length };
    throw new ExpressionError(`Sort by at most ${MAX_SORTS} fields.`, span);
  }
  return parts.map((part) => {
    const text = part[0].trimEnd();
    const span = { from: part.index, to: part.index + text.length };
    const [, sign, name, direction] = SORT.exec(text) ?? [];
    if (name === undefined || (sign && direction)) {
      throw new ExpressionError('Write a sort as name, -name or name desc, with commas.', span);
    }
    const by = operandNamed(type, name, span);
    if (isStructured(by)) throw new ExpressionError(`The field "${name}" has no order.`, span);
    const descending = sign === '-' || direction?.toLowerCase() === 'desc';
    return { by, descending, isIndexed: type.fields.get(by.field)?.indexed };
  });
}

/** Empty values come last in both directions, and ties go by ascending id. */
export function sortDocuments(documents: Iterable<Document>, sorts: readonly Sort[]): Document[] {
  const readers = sorts.map(sortKeyReader);
  const signs = sorts.map(({ descending }) => (descending ? -1 : 1));
  const rows = Array.from(documents, (document) => ({
    document,
    id: codePointKey(document.id),
    keys: readers.map((read) => read(document)),
  }));

  rows.sort((first, second) => {
    for (let index = 0; index < signs.length; index++) {
      const left = first.keys[index] ?? null;
      const right = second.keys[index] ?? null;
      if (left === right) continue;
      if (left === null || right === null) return left === null ? 1 : -1;
      return compareKeys(left, right) * (signs[index] ?? 1);
    }
    return compareKeys(first.id, second.id);
  });
  return rows.map(({ document }) => document);
}

/** Ids are left as they are, so that the database can sort them by its primary key. */
export function isAlphabetical({ by }: Sort): boolean {
  return by.kind === 'text' && by.field !== '_id';
}

function sortKeyReader(sort: Sort): (document: Document) => Key {
  const read = keyReader(sort.by);
  if (sort.by.kind !== 'text') return read;
  return (document) => {
    const key = read(document);
    if (key === null) return null;
    return codePointKey(isAlphabetical(sort) ? startOf(alphabeticalKey(String(key))) : String(key));
  };
}

/** Counts by code point, as databases do. */
function startOf(text: string): string {
  if (text.length <= SORTED_CHARACTERS) return text;
  const characters = [...text.slice(0, 2 * SORTED_CHARACTERS)];
  return characters.slice(0, SORTED_CHARACTERS).join('');
}
