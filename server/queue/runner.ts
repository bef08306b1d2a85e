import type { Origin } from '#shared/engine/run';
import type { Queued } from '#shared/model/task';
import { SYSTEM_USER } from '#shared/model/user';
import { Refusal } from '#shared/model/problem';
import type { Config } from '../commit/config';
import type { Plan } from '../commit/plans';
import type { RunIdentity } from '../commit/run-effects';
import type { Transaction } from '../commit/transaction';
import type { View } from '../commit/view';
import type { Core } from '../core';
import { stopIfWithheld } from '../replay/withhold';
import type { Connection } from '../store/database';
import { findRun, type RunRecord } from '../store/runs';

/** What is left of a run after a turn under the lock: nothing, more turns, or work outside it. */
export type Remainder = 'none' | 'more' | ((isClosing: () => boolean) => Promise<'none' | 'more'>);

/** Takes a run as far as it can go under the lock, stopping once `deadline` has passed. */
export type Runner = (
  core: Core,
  transaction: Transaction,
  run: RunRecord,
  deadline: number,
) => Promise<Remainder>;

/**
 * The run as it now is, unless it has been cancelled or taken over since it was sent. A retry
 * renews `seq` and each start counts an attempt, so an earlier attempt cannot commit beside it.
 */
export async function stillSent(
  sql: Connection,
  { id, seq, state, attempts }: Pick<RunRecord, 'id' | 'seq' | 'state' | 'attempts'>,
): Promise<RunRecord | undefined> {
  const run = await findRun(sql, id);
  const attempt = state === 'pending' ? attempts + 1 : attempts;
  return run?.state === 'sent' && run.seq === seq && run.attempts === attempt ? run : undefined;
}

/** The remainder that does `plan` outside the lock, unless the run is cancelled meanwhile. */
export function outside(
  core: Core,
  run: RunRecord,
  plan: Plan<void>,
  left: 'none' | 'more',
): Remainder {
  return async () => {
    await core.committer.run(async (view) => {
      const isSent = await view.read((sql) => stillSent(sql, run), Boolean);
      return isSent ? plan(view) : async () => undefined;
    });
    return left;
  };
}

export function identityOf({ sql }: View, run: RunRecord): RunIdentity {
  return { id: run.id, root: run.root, isTraced: true, beforeCall: () => stopIfWithheld(sql, run) };
}

/** `username` is whom the run acts for, if anyone. */
export function originOf(config: Config, id: string, queued: Queued, username?: string): Origin {
  const { lineage, secrets } = queued;
  const isSystem = username === undefined || username === SYSTEM_USER.username;
  const user = isSystem ? SYSTEM_USER : config.users.get(username);
  if (!user) throw new Refusal('failed', `There is no user named "${username}".`);
  return { id, user, lineage, secrets };
}
