import type { DocumentType } from '#shared/model/app';
import type { Json } from '#shared/model/document';
import { isRanged, type Filters } from '../list/filters';

export interface Narrowing {
  readonly query: string;
  readonly status?: string;
  readonly filters: Filters;
}

/** Braces would open an expression, even inside quotes. */
function literal(value: Json): string {
  return JSON.stringify(value).replaceAll('{', '\\{');
}

/** A list's narrowing as a filter for the server, which looks for words in text fields only. */
export function filterSource(
  type: DocumentType,
  { query, status, filters }: Narrowing,
  except: readonly string[],
): string {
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
  const texts = [...type.fields.values()].filter((it) => ['text', 'longText'].includes(it.type));
  for (const word of query.match(/\S+/g) ?? []) {
    const tests = texts.map(({ name }) => `CONTAINS(\`${name}\`, ${literal(word)})`);
    parts.push(`(${tests.join(' OR ') || 'FALSE'})`);
  }
  if (except.length > 0) parts.push(`NOT (_id IN [${except.map(literal).join(', ')}])`);
  return parts.join(' AND ');
}
