import { Attempts, MustLeaveLock, StartOver } from './attempts';
import type { Transaction } from './transaction';
import { View } from './view';

/** Work done under the lock. It may be started more than once, and must touch only the store. */
export type Work<T> = (transaction: Transaction) => Promise<T>;

/** Reads through a view and decides; what it returns does the writing. */
export type Plan<T> = (view: View) => Promise<Work<T>>;

/** Undefined if the plan gave up on this attempt. It has then written nothing. */
export async function planned<T>(plan: Plan<T>, view: View): Promise<Work<T> | undefined> {
  try {
    return await plan(view);
  } catch (error) {
    if (error instanceof MustLeaveLock || error instanceof StartOver) return undefined;
    throw error;
  }
}

/** Writes what was planned outside the lock if its reads still hold, and else plans it again. */
export async function commitOrReplan<T>(
  transaction: Transaction,
  view: View,
  write: Work<T>,
  plan: Plan<T>,
): Promise<{ value: T } | undefined> {
  if (transaction.leases.blocks(view.attempts, view.written)) return undefined;
  if (await view.holdsIn(transaction)) return { value: await write(transaction) };
  return tryLocked(transaction, plan, view.attempts);
}

/** A plan's error would undo the whole batch, so such a plan is left to throw it outside the lock. */
export function tryFirst<T>(
  transaction: Transaction,
  plan: Plan<T>,
  attempts: Attempts,
): Promise<{ value: T } | undefined> {
  const leave = (): never => {
    throw new MustLeaveLock();
  };
  return tryLocked(transaction, (view) => plan(view).catch(leave), attempts);
}

function lockedView({ sql, config, through }: Transaction, attempts: Attempts): View {
  return new View(sql, config, through, attempts, true);
}

/**
 * Plans and writes under the lock, which is quickest for a series of runs that build on each other.
 * Undefined, with nothing written, if this one cannot be done there: `Committer.run` will do it.
 */
export async function tryLocked<T>(
  transaction: Transaction,
  plan: Plan<T>,
  attempts = new Attempts(),
): Promise<{ value: T } | undefined> {
  const view = lockedView(transaction, attempts);
  const write = await planned(plan, view);
  if (!write || transaction.leases.blocks(attempts, view.written)) return undefined;
  return { value: await write(transaction) };
}

/** For a plan that runs no rules and waits for no lease. */
export async function runLocked<T>(transaction: Transaction, plan: Plan<T>): Promise<T> {
  const write = await plan(lockedView(transaction, new Attempts(true)));
  return write(transaction);
}
