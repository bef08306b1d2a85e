import { MAX_NESTING } from '#shared/expressions/limits';
import { nestsWithin, type Values } from '#shared/model/document';
import type { Limits } from '#shared/model/limits';
import type { SqlOperation } from '#shared/model/sql-trigger';
import { exactJson } from '../exact-json';
import type { Link } from '../connections/link';
import { quoteText } from '../connections/statement';
import type { ListenerRecord } from '../store/sql-triggers';
import { STAGING } from './dialects/dialect';
import { DIALECTS } from './dialects/registry';

const BATCH_ROWS = 250;

export interface Staged {
  readonly id: number;
  /** Unlike an id, never given again after the table has been emptied or restored. */
  readonly token: string;
  readonly trigger_id: string;
  readonly table_name: string;
  readonly operation: SqlOperation;
  readonly row_key: string | null;
  readonly fault: string | null;
  readonly payload: string | null;
}

function listOf({ kind }: Link, values: readonly (string | number)[]): string {
  return values.map((it) => (typeof it === 'number' ? it : quoteText(kind, it))).join();
}

/** The oldest committed rows. There is no high-water mark, which a late commit would fall under. */
export async function readStaged(
  link: Link,
  triggers: readonly string[],
  { documentBytes, callBytes }: Limits,
): Promise<Staged[]> {
  const { payloadBytes } = DIALECTS[link.kind];
  // An answer spells a payload at greater length than it is stored.
  const most = Math.min(documentBytes, Math.floor(callBytes / 4));
  const ours = `FROM ${STAGING} WHERE trigger_id IN (${listOf(link, triggers)})`;
  const heads = await link.rows<{ id: number; bytes: number | null }>(
    `SELECT id, ${payloadBytes} AS bytes ${ours} ORDER BY id LIMIT ${BATCH_ROWS}`,
  );
  let total = 0;
  const fitting = heads.filter(({ bytes }, at) => (total += bytes ?? 0) <= most || at === 0);
  if (fitting.length === 0) return [];
  return link.rows(`
    SELECT id, token, trigger_id, table_name, operation, row_key,
      CASE WHEN ${payloadBytes} <= ${most} THEN payload END AS payload,
      CASE WHEN ${payloadBytes} > ${most} THEN 'Its values hold more than ${most} bytes.' ELSE fault END AS fault
    ${ours} AND id IN (${fitting.map(({ id }) => id).join()}) ORDER BY id`);
}

export async function clearStaged(link: Link, rows: ListenerRecord['copied']): Promise<void> {
  if (rows.length === 0) return;
  const [ids, tokens] = [rows.map((it) => it.id), rows.map((it) => it.token)];
  const where = `id IN (${listOf(link, ids)}) AND token IN (${listOf(link, tokens)})`;
  await link.query(`${DIALECTS[link.kind].deleteStaged} WHERE ${where}`);
}

/** A row that cannot be read becomes a failed request, and holds up none behind it. */
export function contentOf({ payload, fault }: Staged): { parameters: Values; fault?: string } {
  if (fault !== null) return { parameters: {}, fault };
  try {
    const parameters = exactJson(payload ?? '') as Values;
    if (parameters && nestsWithin(MAX_NESTING, parameters)) return { parameters };
    return { parameters: {}, fault: `Its values are nested more than ${MAX_NESTING} deep.` };
  } catch (error) {
    return { parameters: {}, fault: (error as Error).message };
  }
}
