import { ROOT, type JsonObject } from '#shared/draft/cells';
import { nameIn, objectAt, textAt } from '#shared/draft/read';
import type { Column, ConnectionKind, SqlOperation } from '#shared/model/sql-trigger';
import { session } from '../../session/session.svelte';
import { freeName } from '../controls/rename';
import { nodesAt } from '../nodes';
import type { Studio } from '../studio.svelte';

export const KIND_LABELS: Record<ConnectionKind, string> = {
  postgres: 'PostgreSQL',
  mysql: 'MySQL or MariaDB',
  sqlite: 'SQLite',
};

export const OPERATION_LABELS: Record<SqlOperation, string> = {
  insert: 'Row inserted',
  update: 'Row updated',
  delete: 'Row deleted',
};

export interface Schema {
  readonly tables: readonly string[];
  readonly procedures: readonly { name: string; arguments: readonly string[] }[];
  readonly columns: readonly Column[];
}

/** The draft's SQL triggers: those of one process, or with none all. */
export function triggersOf(studio: Studio, process?: string): JsonObject[] {
  const all = nodesAt(studio.file, 'sqlTriggers');
  return all.filter((it) => process === undefined || it.process === process);
}

export function connectionOf(studio: Studio, trigger?: JsonObject): JsonObject | undefined {
  return objectAt(studio.file, ['connections', textAt(trigger, 'connection')]);
}

export function addTrigger({ draft, file }: Studio, process?: string): string {
  const [first, second] = nodesAt(file, 'connections');
  return draft.insert(
    { parent: ROOT, list: 'sqlTriggers' },
    {
      name: freeName(nodesAt(file, 'sqlTriggers'), 'New trigger'),
      on: ['insert'],
      ...(process && { process }),
      ...(first && !second && { connection: nameIn(first) }),
    },
  );
}

export function readSchema(connection: JsonObject | undefined, table?: string): Promise<Schema> {
  return session.request('/connections/schema', { method: 'POST', body: { connection, table } });
}
