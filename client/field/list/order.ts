import { alphabeticalKey, keyOf, type Key } from '#shared/filters/keys';
import type { DocumentType } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import { titleFields } from '#shared/model/titles';
import type { Directory } from '../format';
import { shownKeyReader } from './search';

export interface Order {
  /** A field's name, `status` or `_updatedAt`. */
  readonly by: string;
  readonly descending: boolean;
}

export const NEWEST_FIRST: Order = { by: '_updatedAt', descending: true };

export function defaultOrder(type: DocumentType): Order {
  const [first] = titleFields(type);
  return first ? { by: first.name, descending: false } : NEWEST_FIRST;
}

/**
 * Sorts by what the list shows: a reference by its title, a choice or status in the order of its
 * definition. Empty values come last in both directions.
 */
export function inOrder(
  directory: Directory,
  type: DocumentType,
  documents: readonly Document[],
  { by, descending }: Order,
): Document[] {
  const read = keyReader(directory, type, by);
  const keyed: { key: string | number; document: Document }[] = [];
  const empty: Document[] = [];
  for (const document of documents) {
    const key = read(document);
    if (key === null) empty.push(document);
    else keyed.push({ key, document });
  }
  const sign = descending ? -1 : 1;
  keyed.sort((a, b) => {
    if (a.key === b.key) return a.document.id < b.document.id ? -1 : 1;
    return a.key < b.key ? -sign : sign;
  });
  return keyed.map(({ document }) => document).concat(empty);
}

function keyReader(directory: Directory, type: DocumentType, by: string): (it: Document) => Key {
  if (by === 'status') {
    const statuses = [...type.statuses.keys()];
    return ({ status }) => statuses.indexOf(status);
  }
  const field = type.fields.get(by);
  if (!field) return ({ updatedAt }) => updatedAt;
  if (field.type === 'reference' || field.type === 'user') return shownKeyReader(directory, field);
  return ({ fields }) => {
    const key = keyOf(fields[by], field.kind);
    if (key === null || field.kind !== 'text') return key;
    if (field.type === 'choice') return field.options.findIndex(({ name }) => name === key);
    return alphabeticalKey(String(key));
  };
}
