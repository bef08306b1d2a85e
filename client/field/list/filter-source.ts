import type { DocumentType } from '#shared/model/app';
import type { Json } from '#shared/model/document';
import { isRanged, type Filters } from './filters';
import type { Order } from './order';

export interface Narrowing {
  readonly query: string;
  readonly status?: string;
  readonly filters: Filters;
}

/** Braces would open an expression, even inside quotes. */
function literal(value: Json): string {
  return JSON.stringify(value).replaceAll('{', '\\{');
}

/** A list's narrowing, as the server takes it. */
export function askedOfServer(
  type: DocumentType,
  { query, status, filters }: Narrowing,
  except: readonly string[] = [],
): { filter: string; search: string } {
  const parts = status ? [`status = ${literal(status)}`] : [];
  for (const [name, { from = null, to = null }] of Object.entries(filters)) {
    const field = type.fields.get(name);
    if (field && isRanged(field)) {
      if (from !== null) parts.push(`\`${name}\` >= ${literal(from)}`);
      if (to !== null) parts.push(`\`${name}\` <= ${literal(to)}`);
    } else if (field && from !== null) {
      parts.push(from === false ? `NOT \`${name}\`` : `\`${name}\` = ${literal(from)}`);
    }
  }
  if (except.length > 0) parts.push(`NOT (_id IN [${except.map(literal).join(', ')}])`);
  return { filter: parts.join(' AND '), search: query.trim() };
}

export function sortSource(type: DocumentType, { by, descending }: Order): string {
  return type.fields.get(by)?.kind === 'object' ? '' : `${descending ? '-' : ''}${by}`;
}
