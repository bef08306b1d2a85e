import { alphabeticalKey, keyOf, type Key } from '#shared/filters/keys';
import type { DocumentType } from '#shared/model/app';
import { titleFields } from '#shared/model/titles';
import type { Outline } from '../../replica/page';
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

interface Keyed<Row> {
  readonly key: string | number;
  readonly document: Row;
}

/**
 * Sorts by what the list shows: a reference by its title, a choice or status in the order of its
 * definition. Empty values come last in both directions. With a `count`, only that many are sure
 * to be in their places, which takes one pass instead of a sort.
 */
export function inOrder<Row extends Outline>(
  directory: Directory,
  type: DocumentType,
  documents: readonly Row[],
  { by, descending }: Order,
  count = Infinity,
): Row[] {
  const read = keyReader(directory, type, by);
  const sign = descending ? -1 : 1;
  const compare = (a: Keyed<Row>, b: Keyed<Row>): number => {
    if (a.key === b.key) return a.document.id < b.document.id ? -1 : 1;
    return a.key < b.key ? -sign : sign;
  };
  const leading: Keyed<Row>[] = [];
  const later: Row[] = [];
  const empty: Row[] = [];
  let bound: Keyed<Row> | undefined;
  for (const document of documents) {
    const key = read(document);
    if (key === null) empty.push(document);
    else if (bound && compare({ key, document }, bound) > 0) later.push(document);
    else leading.push({ key, document });

    if (leading.length < 2 * count) continue;
    for (const passed of leading.sort(compare).splice(count)) later.push(passed.document);
    bound = leading.at(-1);
  }
  leading.sort(compare);
  return leading.map(({ document }) => document).concat(later, empty);
}

function keyReader(directory: Directory, type: DocumentType, by: string): (it: Outline) => Key {
  if (by === 'status') {
    const statuses = [...type.statuses.keys()];
    return ({ status }) => statuses.indexOf(status);
  }
  const field = type.fields.get(by);
  if (!field) return ({ updatedAt }) => updatedAt ?? null;
  if (field.type === 'reference' || field.type === 'user') return shownKeyReader(directory, field);
  return ({ fields }) => {
    const key = keyOf(fields[by], field.kind);
    if (key === null || field.kind !== 'text') return key;
    if (field.type === 'choice') return field.options.findIndex(({ name }) => name === key);
    return alphabeticalKey(String(key));
  };
}
