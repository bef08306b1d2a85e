import type { Transaction } from '../commit/transaction';
import type { Core } from '../core';
import { abandonClaim, heldClaims, type Claim } from '../store/claims';
import { sentRuns, type RunRecord, type Sending } from '../store/runs';
import { stillSent } from './runner';
import { finishRun, requeue } from './transitions';

/** A run that was under way at this many crashes may be what causes them. */
const MAX_ATTEMPTS = 10;

/**
 * Frees the work that nobody is doing: that of a server that is gone, and what this one dropped
 * when it lost the database (G10).
 */
export async function takeOver(core: Core, isUnderWay: (run: Sending) => boolean): Promise<void> {
  const { cluster, committer, database } = core;
  const [runs, claims] = [await sentRuns(database.reader), await heldClaims(database.reader)];
  const gone = await cluster.goneAmong([...runs, ...claims].map(({ server }) => server));
  const isLeft = (run: Sending): boolean =>
    run.server === cluster.id ? !isUnderWay(run) : gone.includes(run.server);
  const isVoid = ({ document, server }: Claim): boolean =>
    server === cluster.id ? !committer.leases.isHeldHere(document) : gone.includes(server);
  if (!runs.some(isLeft) && !claims.some(isVoid)) return;

  await committer.write(async (transaction) => {
    for (const claim of claims.filter(isVoid)) {
      await abandonClaim(transaction.sql, claim);
      transaction.nextSeq();
    }
    transaction.leases.follow(await heldClaims(transaction.sql));
    for (const left of runs.filter(isLeft)) {
      const run = await stillSent(transaction.sql, left);
      if (run) await resume(core, transaction, run);
    }
  });
}

function resume(core: Core, transaction: Transaction, run: RunRecord): Promise<void> {
  if (run.attempts < MAX_ATTEMPTS || run.progress !== null) return requeue(transaction, run);
  const message = `The server stopped during each of ${run.attempts} attempts.`;
  return finishRun(core, transaction, run, { error: { code: 'failed', message } });
}
