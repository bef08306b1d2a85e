import { quoted } from '#shared/expressions/syntax/quoted';
import type { Filter } from '#shared/filters/filter';
import type { Json } from '#shared/model/document';

const KEYWORD = /^(and|or|not|in|true|false|null)$/i;

/** A field as a filter names it. */
export function bare(name: string): string {
  return KEYWORD.test(name) ? `\`${name}\`` : name;
}

function spelled(value: Json): string {
  return typeof value === 'string' ? quoted(value) : String(value).toUpperCase();
}

/** A bound filter as text again, so that the server can count with the sample's values in it. */
export function filterSource(filter: Filter): string {
  switch (filter.op) {
    case 'and':
    case 'or': {
      const parts = filter.filters.map((part) => `(${filterSource(part)})`);
      return parts.join(` ${filter.op.toUpperCase()} `) || spelled(filter.op === 'and');
    }
    case 'not':
      return `NOT (${filterSource(filter.filter)})`;
    case 'member':
      throw new Error('A filter cannot spell membership.');
    case 'in':
      return `${bare(filter.left.field)} IN [${filter.values.map(spelled).join(', ')}]`;
    default: {
      const { op, left, right } = filter;
      const other = 'value' in right ? spelled(right.value) : bare(right.field);
      return comparisonSource(left.field, op, other);
    }
  }
}

export function comparisonSource(field: string, operator: string, other: string): string {
  if (!/^\w+$/.test(operator)) return `${bare(field)} ${operator} ${other}`;
  return `${operator.toUpperCase()}(${bare(field)}, ${other})`;
}
