import { CAUSES } from '#shared/model/causes';
import type { DocumentType } from '#shared/model/app';
import { countOf, type Tally } from '#shared/model/import';
import { planCommand } from '../commit/commands';
import { identified } from '../commit/identities';
import { tryLocked, type Plan, type Work } from '../commit/plans';
import type { Core } from '../core';
import type { Layout } from './columns';
import { orderFor } from './commands';
import type { Entry } from './entries';
import { Finder, indexLookups } from './finder';
import { Headings, idField } from './headings';
import { tallyOf, type Destination, type Result } from './import';

/** How long an import keeps the server to itself. Other requests get their turn in between. */
export const TURN_MILLISECONDS = 8;

/** One user's import into one type. */
export interface Importer {
  readonly core: Core;
  readonly username: string;
  readonly type: DocumentType;
}

export interface Committing {
  /** The same for every resend of the request, if it can be resent. */
  readonly resendKey?: string;
  /** Commits one part. A resend gets each part's first tally, and so falls into the same parts. */
  commit(plan: Plan<Tally>, part: number): Promise<Tally>;
}

type Job = Importer & Committing & { readonly layout: Layout };

export function headingsOf(type: DocumentType): Headings {
  return new Headings([...type.fields.values(), idField()]);
}

export function indexFor(core: Core, { columns, key }: Layout): Promise<void> {
  const fields = columns.map(({ field }) => field);
  return indexLookups(core, fields, key?.field);
}

export function toDocuments(importer: Importer, committing: Committing): Destination {
  const { commit } = committing;
  return {
    headings: headingsOf(importer.type),
    async open(layout) {
      await indexFor(importer.core, layout);
      const job = { ...importer, ...committing, layout };
      let part = 0;
      return async (entries) => {
        const tally = await commit(async () => importSome(job, entries), (part += 1));
        return countOf(tally) > 0 ? tally : commit(importAlone(job, entries[0]), (part += 1));
      };
    },
  };
}

/** Takes entries under the lock, where each sees those before it, up to one that must leave. */
function importSome(job: Job, entries: readonly Entry[]): Work<Tally> {
  return async (transaction) => {
    const deadline = performance.now() + TURN_MILLISECONDS;
    const results: Result[] = [];
    for (const entry of entries) {
      const done = await tryLocked(transaction, planEntry(job, entry));
      if (done) results.push(done.value);
      if (!done || performance.now() > deadline) break;
    }
    return tallyOf(results);
  };
}

/** For an entry whose triggers call out, run a script or wait for another run. */
function importAlone(job: Job, entry: Entry): Plan<Tally> {
  const plan = planEntry(job, entry);
  return async (view) => {
    const write = await plan(view);
    return async (transaction) => tallyOf([await write(transaction)]);
  };
}

/** Each entry is a command like any other (G5), and the same command in every attempt. */
function planEntry({ core, username, type, layout, resendKey }: Job, entry: Entry): Plan<Result> {
  const key = resendKey && `${resendKey}${entry.rows[0].number}`;
  const fresh = identified(core, { kind: 'create', type: type.name }, key);
  return async (view) => {
    const reader = { layout, limits: core.limits, finder: Finder.of(view, username) };
    const order = await orderFor(entry, reader, fresh);
    if ('row' in order) return async () => order;
    const { command } = order;
    const write = await planCommand(core, { command, username, cause: CAUSES.import })(view);
    return async (transaction) => {
      const { verdict, isChanged } = await write(transaction);
      if (verdict.problem) return order.refusalOf(verdict.problem);
      if (command.kind === 'create') return 'created';
      return isChanged ? 'updated' : 'unchanged';
    };
  };
}
