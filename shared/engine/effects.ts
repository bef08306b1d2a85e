import { toPlainJson } from '../expressions/values';
import type { Json, Values } from '../model/document';
import type { DeliveryTask, Lineage, Queued, Task } from '../model/task';
import type { Context } from './context';

// How rules and scripts reach beyond the documents.

export interface Timing {
  /** Waits for the commit, and never happens after a rollback. */
  readonly delayInTransaction: boolean;
}

/** `site` tells the rule apart from the others in its run, for the journal. */
export function queue(
  context: Context,
  site: unknown,
  task: Task,
  { delayInTransaction, lineage = context.lineage }: Timing & { lineage?: Lineage },
): void {
  const { run, user } = context;
  const queued: Queued = { task, lineage, user: user.username, secrets: run.secrets.foundIn(task) };
  if (delayInTransaction) run.workspace.defer(queued);
  else run.server.queueAtOnce(run.effectKey(site), queued);
}

export function emitEvent(
  context: Context,
  site: unknown,
  { eventType, info, delayInTransaction }: Timing & { eventType: string; info: Json },
): void {
  queue(context, site, { kind: 'event', eventType, info }, { delayInTransaction });
}

/** Queues a message, as being about `document`: the running one, unless another is given. */
export function deliver(
  context: Context,
  site: unknown,
  delivery: Pick<DeliveryTask, 'channel' | 'label' | 'message' | 'lane'> & Partial<Timing>,
  document = context.subject.document,
): void {
  const { delayInTransaction = true, ...content } = delivery;
  const about = document && { type: document.type, id: document.id };
  queue(context, site, { kind: 'delivery', about, ...content }, { delayInTransaction });
}

/** Makes an outside call in place. A run that is repeated gets the first answer, with no call. */
export async function callOut(
  context: Context,
  site: unknown,
  kind: string,
  request: Json,
): Promise<Json> {
  const { run, documentIds: documents } = context;
  const { server } = run;
  run.hasReachedOut = true;
  const answer = await server.call({ key: run.effectKey(site), documents, kind, request });
  return run.secrets.concealEchoes(answer);
}

/** Works out a record of expressions as plain JSON, such as an event's info. */
export async function evaluateAll(
  context: Context,
  sources: Readonly<Record<string, string>>,
): Promise<Values> {
  const values: Values = {};
  for (const [name, source] of Object.entries(sources)) {
    values[name] = toPlainJson(await context.evaluate(source));
  }
  return values;
}
