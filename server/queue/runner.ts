import type { Origin } from '#shared/engine/run';
import type { Queued } from '#shared/model/task';
import { SYSTEM_USER } from '#shared/model/user';
import { Refusal } from '#shared/model/problem';
import type { Plan } from '../commit/committer';
import type { Config } from '../commit/config';
import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import { findRun, type RunRecord } from '../store/runs';

/** What is left of a run after a turn under the lock: nothing, more turns, or work outside it. */
export type Remainder = 'none' | 'more' | (() => Promise<void>);

/** Takes a run as far as it can go under the lock, stopping once `deadline` has passed. */
export type Runner = (
  core: Core,
  transaction: Transaction,
  run: RunRecord,
  deadline: number,
) => Promise<Remainder>;

/** The remainder that does `plan` outside the lock, unless the run is cancelled meanwhile. */
export function outside(core: Core, { id }: RunRecord, plan: Plan<void>): Remainder {
  return () =>
    core.committer.run(async (view) => {
      const run = await view.read(
        (sql) => findRun(sql, id),
        (found) => found?.state,
      );
      return run?.state === 'sent' ? plan(view) : async () => undefined;
    });
}

/** `username` is whom the run acts for, if anyone. */
export function originOf(config: Config, id: string, queued: Queued, username?: string): Origin {
  const { lineage, secrets } = queued;
  const isSystem = username === undefined || username === SYSTEM_USER.username;
  const user = isSystem ? SYSTEM_USER : config.users.get(username);
  if (!user) throw new Refusal('failed', `There is no user named "${username}".`);
  return { id, user, lineage, secrets };
}
