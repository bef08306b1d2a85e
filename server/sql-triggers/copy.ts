import { Refusal } from '#shared/model/problem';
import { NO_LINEAGE, type ProcessTask } from '#shared/model/task';
import { enqueue } from '../commit/enqueue';
import type { Transaction } from '../commit/transaction';
import type { Link } from '../connections/link';
import type { Core } from '../core';
import { changeInstallation, readListener, writeListener } from '../store/sql-triggers';
import { storedInstallations, type Installation } from '../store/sql-triggers';
import { timestamp } from '../timestamp';
import { clearStaged, contentOf, readStaged, type Staged } from './staging';

/**
 * Clears the last batch, and copies the next to the queue. Resolves with whether there may be more.
 *
 * The commit that queues a batch also notes its rows, and no row is read until those are cleared.
 * So wherever a crash falls, each change is queued once.
 */
export async function copyBatch(
  core: Core,
  link: Link,
  connection: string,
  installations: readonly Installation[],
): Promise<boolean> {
  const { turn, copied } = await readListener(core.database.reader, connection);
  await clearStaged(link, copied);
  const rows = await readStaged(
    link,
    installations.map(({ id }) => id),
    core.limits,
  );
  if (rows.length === 0 && copied.length === 0) return false;

  const tokens = new Set(copied.map(({ token }) => token));
  if (rows.some(({ token }) => tokens.has(token))) {
    throw new Refusal('failed', 'The database does not let Docket clear its staging table.');
  }
  await core.committer.write(async (transaction) => {
    const listener = await readListener(transaction.sql, connection);
    if (listener.turn !== turn) return;
    await queueRequests(core, transaction, installations, rows);
    await writeListener(transaction.sql, {
      ...listener,
      turn: turn + 1,
      copied: rows.map(({ id, token }) => ({ id, token })),
      lastCopyAt: rows.length > 0 ? timestamp(core) : listener.lastCopyAt,
    });
  });
  return rows.length > 0;
}

async function queueRequests(
  core: Core,
  transaction: Transaction,
  installations: readonly Installation[],
  rows: readonly Staged[],
): Promise<void> {
  const disabled = (await storedInstallations(transaction.sql)).filter((it) => !it.enabled);
  for (const row of rows) {
    const installation = installations.find(({ id }) => id === row.trigger_id);
    if (!installation || disabled.some(({ id }) => id === installation.id)) continue;
    await enqueue(core, transaction, { task: taskFor(installation, row), lineage: NO_LINEAGE });
  }
  for (const installation of installations) {
    const count = rows.filter((row) => row.trigger_id === installation.id).length;
    if (count === 0) continue;
    await changeInstallation(transaction.sql, installation, ({ enabled, queued, skipped }) =>
      enabled ? { queued: queued + count } : { skipped: skipped + count },
    );
  }
}

function taskFor({ trigger }: Installation, row: Staged): ProcessTask {
  const { parameters, fault } = contentOf(row);
  const { table_name: table, operation, row_key: key } = row;
  const sqlRequest = { trigger: trigger.name, table, operation, key, fault };
  return { kind: 'process', process: trigger.process, parameters, sqlRequest };
}
