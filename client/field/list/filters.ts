import type { Field } from '#shared/fields/field';
import { keyOf } from '#shared/filters/keys';
import type { DocumentType } from '#shared/model/app';
import type { Document, Json } from '#shared/model/document';

/** Both ends count. A filter on one value has it at both. */
export interface Range {
  readonly from?: Json;
  readonly to?: Json;
}

export type Filters = Readonly<Record<string, Range>>;

const RANGED = new Set(['date', 'integer', 'decimal']);
const EXACT = new Set(['choice', 'boolean', 'user', 'reference']);

export function isRanged(field: Field): boolean {
  return RANGED.has(field.type);
}

export function isFilterable(field: Field): boolean {
  return isRanged(field) || EXACT.has(field.type);
}

/** One test for each field that the filters narrow. */
export function testsOf(type: DocumentType, filters: Filters): ((it: Document) => boolean)[] {
  return Object.entries(filters).flatMap(([name, range]) => {
    const field = type.fields.get(name);
    if (!field) return [];
    const kind = field.kind === 'integer' ? 'decimal' : field.kind;
    const [from, to] = [keyOf(range.from, kind), keyOf(range.to, kind)];
    if (from === null && to === null) return [];
    // A box that nobody has ticked reads as "no".
    const whenEmpty = kind === 'boolean' ? 0 : null;
    return ({ fields }: Document) => {
      const key = keyOf(fields[name], kind) ?? whenEmpty;
      return key !== null && key >= (from ?? key) && key <= (to ?? key);
    };
  });
}

export function countByStatus(documents: readonly Pick<Document, 'status'>[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { status } of documents) counts.set(status, (counts.get(status) ?? 0) + 1);
  return counts;
}

export function totalOf(counts: ReadonlyMap<string, number>): number {
  return [...counts.values()].reduce((sum, count) => sum + count, 0);
}
