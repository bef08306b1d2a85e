import type { Json } from '#shared/model/document';
import type { ConnectionKind } from '#shared/model/sql-trigger';

/** SQL with a value bound between each two pieces. No piece is searched for placeholders. */
export interface Statement {
  readonly pieces: readonly string[];
  readonly values: readonly Json[];
}

export function sql(pieces: readonly string[], ...values: Json[]): Statement {
  return { pieces, values };
}

export function quoteName(kind: ConnectionKind, name: string): string {
  const mark = kind === 'mysql' ? '`' : '"';
  return `${mark}${name.replaceAll(mark, mark + mark)}${mark}`;
}

/** For definitions, which take no bound values. It reads alike whatever a backslash means there. */
export function quoteText(kind: ConnectionKind, text: string): string {
  const quoted = `'${text.replaceAll("'", "''")}'`;
  if (kind === 'sqlite' || !text.includes('\\')) return quoted;
  if (kind === 'postgres') return `E${quoted.replaceAll('\\', '\\\\')}`;
  return `_utf8mb4 X'${Buffer.from(text).toString('hex')}'`;
}
