import { refused, type Outcome } from '#shared/engine/outcome';
import { Refusal } from '#shared/model/problem';
import { runsCausedBy, spendBudget } from '../store/budgets';
import { storeInvitation } from '../visitors/visitors';
import { enqueue } from './enqueue';
import type { ServerHost } from './host';
import type { Work } from './plans';
import { planWrites, type Author } from './writes';

export interface Planned {
  /** The engine's, unless it passed a limit that only the server keeps. */
  readonly outcome: Outcome;
  readonly write: Work<void>;
}

/** Turns what the engine worked out into one commit: its documents, and the work that they cause. */
export async function planOutcome(
  host: ServerHost,
  outcome: Outcome,
  author: Author,
): Promise<Planned> {
  const { core, view, effects } = host.server;
  try {
    effects.refuseForgottenCalls(outcome);
    const writeDocuments = await planWrites(view, host, outcome, author);
    const spend = await planSpending(host, outcome.tasks.length + effects.tasksAtOnce);
    const write: Work<void> = async (transaction) => {
      await writeDocuments(transaction);
      await effects.conclude(transaction, outcome);
      for (const task of outcome.tasks) await enqueue(core, transaction, task, effects.root);
      for (const each of outcome.invitations ?? []) await storeInvitation(transaction, each);
      await spend?.(transaction);
    };
    return { outcome, write };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return {
      outcome: { ...refused(error.problem), trace: outcome.trace },
      write: async () => undefined,
    };
  }
}

/** A loop that fans out could fill the queue long before it got too deep (G12). */
async function planSpending(
  { server, limits, now }: ServerHost,
  runs: number,
): Promise<Work<void> | undefined> {
  const { root } = server.run;
  if (runs === 0) return undefined;
  const used = root ? await runsCausedBy(server.view.sql, root) : 0;
  if (used + runs > limits.runsCaused) {
    throw new Refusal('failed', `One change may cause at most ${limits.runsCaused} runs.`);
  }
  return root ? ({ sql }) => spendBudget(sql, root, runs, now) : undefined;
}
