import { Refusal } from '#shared/model/problem';
import type { Column, ConnectionKind } from '#shared/model/sql-trigger';
import type { Link } from './link';
import { quoteName, sql, type Statement } from './statement';

export interface Table {
  /** With its schema in front, if PostgreSQL would not find it without. */
  readonly name: string;
  readonly quoted: string;
  readonly columns: readonly Column[];
}

interface Listed {
  readonly name: string;
  /** PostgreSQL's, with the schema. */
  readonly quoted?: string;
}

const TABLES: Record<ConnectionKind, string> = {
  postgres: `
    SELECT CASE WHEN pg_table_is_visible(c.oid) THEN relname::text ELSE nspname || '.' || relname END AS name,
      format('%I.%I', nspname, relname) AS quoted
    FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
    WHERE relkind IN ('r', 'p') AND nspname !~ '^(pg_|information_schema$)' ORDER BY 1`,
  mysql: `
    SELECT table_name AS name FROM information_schema.tables
    WHERE table_schema = DATABASE() AND table_type <> 'VIEW' ORDER BY 1`,
  sqlite: `
    SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY 1`,
};

const COLUMNS: Record<ConnectionKind, (table: Listed) => Statement> = {
  postgres: ({ quoted = '' }) => sql`
    SELECT attname AS name, format_type(coalesce(nullif(typbasetype, 0), atttypid), NULL) AS type,
      EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND indisprimary AND attnum = ANY (indkey)) AS "isKey"
    FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
    WHERE attrelid = ${quoted}::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum`,
  mysql: ({ name }) => sql`
    SELECT column_name AS name, CAST(data_type AS CHAR) AS type, column_key = 'PRI' AS isKey
    FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = ${name} ORDER BY ordinal_position`,
  sqlite: ({ name }) => sql`SELECT name, type, pk AS isKey FROM pragma_table_xinfo(${name})`,
};

export async function tableNames(link: Link): Promise<string[]> {
  return (await link.rows<Listed>(TABLES[link.kind])).map(({ name }) => name);
}

export async function describeTable(link: Link, name: string): Promise<Table> {
  const listed = named(await link.rows<Listed>(TABLES[link.kind]), name);
  if (!listed) throw new Refusal('invalid', `The database has no table named "${name}".`);
  const columns = await link.rows<Column>(COLUMNS[link.kind](listed));
  return {
    name: listed.name,
    quoted: listed.quoted ?? quoteName(link.kind, listed.name),
    columns: columns.map((it) => ({
      ...it,
      type: it.type.toLowerCase(),
      isKey: Boolean(it.isKey),
    })),
  };
}

/** SQL is mostly written without regard to case, so another case will do if only one name fits. */
export function named<T extends { name: string }>(list: readonly T[], name: string): T | undefined {
  const alike = list.filter((it) => it.name.toLowerCase() === name.toLowerCase());
  return alike.length === 1 ? alike[0] : alike.find((it) => it.name === name);
}
