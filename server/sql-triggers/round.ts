import { Refusal } from '#shared/model/problem';
import type { ConnectionDefinition } from '#shared/model/sql-trigger';
import { tableNames } from '../connections/schema';
import type { Core } from '../core';
import { isWithholding } from '../store/restores';
import { forgetInstallation, readListener, writeListener } from '../store/sql-triggers';
import type { Installation } from '../store/sql-triggers';
import { timestamp } from '../timestamp';
import { causeOf, readAims, REMOVED, type Aimed } from './aims';
import { copyBatch } from './copy';
import { STAGING } from './dialects/dialect';
import { DIALECTS } from './dialects/registry';
import { attend, noteFinding } from './install';

export type Ending = 'more' | 'idle' | 'failing' | 'done';

/** Does what is due for one connection: installs, inspects and removes, and copies one batch. */
export async function doRound(core: Core, name: string, stopping: AbortSignal): Promise<Ending> {
  // A restore may be a trial, beside the server that these changes are for.
  if (await isWithholding(core.database.reader)) return 'idle';
  const read = async (): Promise<Aimed[]> =>
    (await readAims(core, core.database.reader)).filter(
      ({ installation }) => installation.connection.name === name,
    );
  let aims = await read();
  const due = aims.filter(
    ({ installation, aim }) => installation.attempted !== aim || installation.due <= core.now(),
  );
  for (const aimed of due) if (!stopping.aborted) await attend(core, aimed);
  if (due.length > 0) aims = await read();
  const connection = aims[0]?.installation.connection;
  if (!connection || stopping.aborted) return 'done';

  const installed = aims.map((it) => it.installation).filter((it) => it.fingerprint !== null);
  const ending = installed.length > 0 ? await listen(core, connection, installed) : 'idle';
  for (const { installation, aim } of aims) {
    // What a removed trigger had staged still runs.
    const isDrained = installation.reached === REMOVED && ending === 'idle';
    if (aim !== REMOVED || !(isDrained || installation.fingerprint === null)) continue;
    await core.committer.write(({ sql }) => forgetInstallation(sql, installation.id));
  }
  return ending;
}

async function listen(
  core: Core,
  connection: ConnectionDefinition,
  installed: readonly Installation[],
): Promise<Ending> {
  const { name } = connection;
  try {
    const hasMore = await core.connections.use(connection, (link) =>
      copyBatch(core, link, name, installed),
    );
    await noteHealth(core, name, null);
    return hasMore ? 'more' : 'idle';
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await noteHealth(core, name, causeOf(error));
    await restoreStaging(core, connection, installed);
    return 'failing';
  }
}

/** Without its staging table a trigger loses changes, and on SQLite even fails the write. */
async function restoreStaging(
  core: Core,
  connection: ConnectionDefinition,
  installed: readonly Installation[],
): Promise<void> {
  const restoring = core.connections.use(connection, async (link) => {
    if ((await tableNames(link)).includes(STAGING)) return false;
    await link.query(DIALECTS[link.kind].createStaging);
    return true;
  });
  if (!(await restoring.catch(() => false))) return;
  const problem = 'The staging table was removed from the database, and has been made again.';
  await core.committer.write(async (transaction) => {
    for (const it of installed) await noteFinding(core, transaction, it, () => ({ problem }));
  });
}

async function noteHealth(core: Core, name: string, problem: string | null): Promise<void> {
  if ((await readListener(core.database.reader, name)).problem === problem) return;
  await core.committer.write(async ({ sql }) => {
    const listener = await readListener(sql, name);
    const failingSince = problem && (listener.failingSince ?? timestamp(core));
    await writeListener(sql, { ...listener, problem, failingSince });
  });
}
