import type { Comparator } from '../expressions/compare';
import { PROPERTIES, type Property } from '../expressions/roots';
import type { TypeShape, ValueKind } from '../expressions/scope';
import type { Json } from '../model/document';

/** A filter whose values are all known. It is plain JSON, and means the same in memory and SQL. */
export type Filter =
  | { op: 'and' | 'or'; filters: Filter[] }
  | { op: 'not'; filter: Filter }
  | Comparison
  | { op: 'in'; left: Operand; values: Json[] }
  /** True when the document's `members` hold one of the principals under `member`. */
  | { op: 'member'; member: string; principals: string[] };

/** A value is in the JSON form of the field on the left. */
export interface Comparison {
  op: Comparator | 'contains' | 'startsWith';
  left: Operand;
  right: Operand | { value: Json };
}

export interface Operand {
  /** The name of a field, or the path of one of the `FILTER_PROPERTIES`. */
  field: string;
  kind: ValueKind;
  /** Where this is false the operand counts as empty, so that a hidden value has no effect. */
  when?: Filter;
}

export interface Sort {
  by: Operand;
  descending: boolean;
  /** The app has asked for an index on the field. */
  isIndexed?: boolean;
}

export const FILTER_PROPERTIES: readonly Property[] = PROPERTIES.filter(
  ({ key }) => key !== 'type' && key !== 'version',
);

export const ALL: Filter = { op: 'and', filters: [] };
export const NONE: Filter = { op: 'or', filters: [] };

export function and(...filters: Filter[]): Filter {
  return combine('and', filters, ALL, NONE);
}

export function or(...filters: Filter[]): Filter {
  return combine('or', filters, NONE, ALL);
}

export function not(filter: Filter): Filter {
  if (filter.op === 'not') return filter.filter;
  if (!isConstant(filter)) return { op: 'not', filter };
  return filter.op === 'and' ? NONE : ALL;
}

export function equals(left: Operand, value: Json): Filter {
  return { op: '=', left, right: { value } };
}

export function oneOf(left: Operand, values: readonly Json[]): Filter {
  const distinct = [...new Set(values)];
  if (distinct.length > 1) return { op: 'in', left, values: distinct };
  return distinct[0] === undefined ? NONE : equals(left, distinct[0]);
}

/** A field of the type, or else a property of every document, such as `_id` or `createdAt`. */
export function operand(type: TypeShape, name: string): Operand | undefined {
  const field = name === 'status' ? undefined : type.fields.get(name);
  if (field) return { field: name, kind: field.kind };
  const property = FILTER_PROPERTIES.find(({ path, key }) => name === path || name === key);
  return property && { field: property.path, kind: property.kind };
}

/** Replaces each operand that the filter compares. The guards in `when` are left alone. */
export function mapOperands(filter: Filter, change: (operand: Operand) => Operand): Filter {
  switch (filter.op) {
    case 'and':
    case 'or':
      return { op: filter.op, filters: filter.filters.map((part) => mapOperands(part, change)) };
    case 'not':
      return { op: 'not', filter: mapOperands(filter.filter, change) };
    case 'member':
      return filter;
    case 'in':
      return { ...filter, left: change(filter.left) };
    default: {
      const { op, left, right } = filter;
      return { op, left: change(left), right: 'value' in right ? right : change(right) };
    }
  }
}

function isConstant(filter: Filter): boolean {
  return 'filters' in filter && filter.filters.length === 0;
}

function combine(op: 'and' | 'or', filters: Filter[], neutral: Filter, decisive: Filter): Filter {
  const parts = filters.flatMap((filter) => (filter.op === op ? filter.filters : filter));
  if (parts.some((part) => part.op !== op && isConstant(part))) return decisive;
  return parts.length > 1 ? { op, filters: parts } : (parts[0] ?? neutral);
}
