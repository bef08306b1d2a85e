import { setTimeout as wait } from 'node:timers/promises';
import { labelOf } from '#shared/model/names';
import type {
  ListenerHealth,
  SqlTriggerOverview,
  SqlTriggerStatus,
} from '#shared/model/sql-request';
import type { Core } from '../core';
import type { Connection } from '../store/database';
import { isWithholding, lastRestore } from '../store/restores';
import { readListener } from '../store/sql-triggers';
import { isAwaited, readAims, REMOVED, type Aimed } from './aims';

const PATIENCE_MILLISECONDS = 5_000;
const LOOK_MILLISECONDS = 20;

const WITHHELD = 'A backup has been restored. Changes wait until you resume, in Admin, Backups.';

function stateOf({ installation, aim }: Aimed): SqlTriggerStatus['state'] {
  if (aim === REMOVED) return 'removing';
  if (installation.reached !== aim) return 'waiting';
  return installation.problem ? 'damaged' : 'installed';
}

function statusOf(aimed: Aimed): SqlTriggerStatus {
  const { id, trigger, problem, enabled, queued, skipped } = aimed.installation;
  const { name, process, connection, table } = trigger;
  const state = stateOf(aimed);
  const label = labelOf(trigger);
  return { id, name, label, process, connection, table, state, problem, enabled, queued, skipped };
}

export async function overviewOf(core: Core, sql: Connection): Promise<SqlTriggerOverview> {
  const aims = await readAims(core, sql);
  const restore = await lastRestore(sql);
  const pause = restore?.isWithholding ? { problem: WITHHELD, failingSince: restore.at } : {};
  const listeners = new Map<string, ListenerHealth>();
  for (const { installation } of aims.filter((it) => it.installation.fingerprint !== null)) {
    const { name: connection, kind } = installation.connection;
    const { problem, failingSince, lastCopyAt } = await readListener(sql, connection);
    listeners.set(connection, { connection, kind, problem, failingSince, lastCopyAt, ...pause });
  }
  return { triggers: aims.map(statusOf), listeners: [...listeners.values()] };
}

/**
 * Holds an answer back for a moment, until the listener has tried what was asked, on whichever
 * server it runs. A change that the caller makes next is then caught.
 */
export async function afterInstalling<T>(core: Core, answering: Promise<T>): Promise<T> {
  const answer = await answering;
  if (await isWithholding(core.database.reader)) return answer;
  const deadline = performance.now() + PATIENCE_MILLISECONDS;
  while (performance.now() < deadline) {
    if (!(await readAims(core, core.database.reader)).some(isAwaited)) break;
    await wait(LOOK_MILLISECONDS);
  }
  return answer;
}
