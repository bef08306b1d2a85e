import { Secrets } from '#shared/engine/secrets';
import { Refusal } from '#shared/model/problem';
import type { DeliveryTask } from '#shared/model/task';
import { queuedOf } from '../commit/enqueue';
import type { Work } from '../commit/plans';
import type { Core } from '../core';
import { Postponed } from '../effects/effect';
import { channels } from '../effects/registry';
import { stopIfWithheld } from '../replay/withhold';
import { clearJournal } from '../store/journal';
import type { RunRecord } from '../store/runs';
import { NEVER } from '../timestamp';
import { stillSent, type Runner } from './runner';
import { finishRun, requeue, startOf } from './transitions';

/** The minutes to wait after each failed attempt. After the last, the run is an error. */
const BACK_OFF = [0.25, 1, 5, 30, 120];

/** A delivery is never made under the lock. After a crash in the middle of one, it is made again. */
export const runDelivery: Runner = async (core, _transaction, pending) => async () => {
  const run: RunRecord = { ...pending, ...startOf(core, pending), state: 'sent' };
  await stopIfWithheld(core.database.reader, run);
  const end = await attempt(core, run);
  await core.committer.write(async (transaction) => {
    if (await stillSent(transaction.sql, run)) await end(transaction);
  });
  return 'none';
};

async function attempt(core: Core, run: RunRecord): Promise<Work<void>> {
  const { task, secrets } = queuedOf<DeliveryTask>(core, run);
  const { version } = core.committer.config;
  try {
    const channel = await channels[task.channel]?.();
    if (!channel) throw new Refusal('failed', `There is no channel named "${task.channel}".`);
    const write = await channel(core, task, run);
    return async (transaction) => {
      await write?.(transaction);
      await clearJournal(transaction.sql, run.id);
      await finishRun(core, transaction, run, {});
    };
  } catch (cause) {
    const message = new Secrets(secrets).conceal(
      cause instanceof Error ? cause.message : String(cause),
    );
    const error = { code: cause instanceof Postponed ? 'waiting' : 'failed', message } as const;
    if (cause instanceof Postponed) {
      return async (transaction) => {
        // What it waits for may have come meanwhile, too early to wake it.
        const isOver = await cause.isOver?.(transaction.sql);
        const due = isOver || transaction.config.version !== version ? null : NEVER;
        return requeue(transaction, run, { error, due, attempts: run.attempts - 1 });
      };
    }
    const minutes = cause instanceof Refusal ? undefined : BACK_OFF[run.attempts - 1];
    if (minutes === undefined) return (transaction) => finishRun(core, transaction, run, { error });
    const due = new Date(core.now() + minutes * 60_000).toISOString();
    return (transaction) => requeue(transaction, run, { error, due });
  }
}
