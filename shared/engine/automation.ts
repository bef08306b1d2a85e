import { rightsOn } from '../access/rights';
import { processNamed, typeNamed, type Action } from '../model/app';
import type { Document } from '../model/document';
import { Refusal, type Problem } from '../model/problem';
import type { ActionTask, ProcessTask, TriggerTask } from '../model/task';
import { SYSTEM_USER } from '../model/user';
import { contextFor, keepWhatRulesSet, perform } from './action';
import { Context } from './context';
import { notFound } from './execute';
import { barrierTo } from './offers';
import type { Host } from './host';
import { conclude, type Outcome } from './outcome';
import { performProcess, subjectOf } from './process';
import { Run, type Origin } from './run';
import { save } from './save';
import { refuseStale } from './stale';
import { isSkipped } from './trigger-condition';

// The ways into the engine for what the queue runs. As with `execute`, nothing is changed here.

/** One document's turn in a bulk, scheduled or event action. */
export interface Turn {
  readonly task: ActionTask;
  readonly action: Action;
  readonly id: string;
  /** The action's filter, bound once for all its documents. */
  applies(document: Document): boolean;
}

export function executeAction(
  { task, action, id, applies }: Turn,
  origin: Origin,
  host: Host,
): Promise<Outcome> {
  const { answers, seenVersions } = task;
  const run = new Run(host, {
    answers,
    seen: { document: id, version: seenVersions?.[id] },
    ...origin,
  });
  return conclude(run, async () => {
    const user = action.kind === 'bulk' ? origin.user : SYSTEM_USER;
    const document = await run.workspace.load(id);
    const rights = document?.type === task.type && rightsOn(host.app, user, document);
    if (!document || !rights) throw notFound(typeNamed(host.app, task.type));
    const barrier = barrierTo(run, user, action, { document, rights });
    if (barrier) throw Refusal.of(barrier);
    if (!applies(document)) {
      throw new Refusal('condition', `${action.label} does not apply to this.`);
    }
    if (action.to) await refuseStale(run, { document, rights, clashes: [] }, action.ignoreChanges);

    const context = contextFor(Context.root(run), action, document, task.info);
    return { problem: await perform(context, action, 0) };
  });
}

/** `OLD` and `NEW` are as that commit had them, while `F` is the document as it is now. */
export function executeTrigger(task: TriggerTask, origin: Origin, host: Host): Promise<Outcome> {
  const run = new Run(host, origin);
  return conclude(run, async () => {
    const trigger = typeNamed(host.app, task.type).triggers.find(
      ({ name }) => name === task.trigger,
    );
    if (!trigger) throw new Refusal('not_found', `The trigger "${task.trigger}" no longer exists.`);
    const user = run.server.user(task.by);
    const occasion = { document: task.new, change: task, user: user ?? origin.user };
    if (task.isUndecided && (await isSkipped(run, trigger, occasion))) return undefined;

    const { id } = task.new;
    const context = Context.root(run).within(trigger.label, {
      document: (await run.workspace.load(id)) ?? task.new,
      change: task,
      user,
      authority: run.runAs(trigger.runAs),
    });
    const problem = await failureOf(async () => {
      await context.runTree(trigger.rules);
      await save(context, id);
    });
    if (problem && trigger.transactional) run.workspace.rollBack(0);
    else if (problem) await keepWhatRulesSet(context, id);
    return { problem };
  });
}

export function executeProcess(task: ProcessTask, origin: Origin, host: Host): Promise<Outcome> {
  const run = new Run(host, origin);
  return conclude(run, async () => {
    const process = processNamed(host.app, task.process);
    const detail = task.sqlRequest?.fault;
    if (detail) throw new Refusal('failed', 'The changed row could not be read.', { detail });
    const root = Context.root(run);
    const subject = subjectOf(run, process);
    const isStartedByRule = root.lineage.chain.length > 0;
    const context = isStartedByRule ? root.resuming(subject) : root.within(process.label, subject);
    return { problem: await failureOf(() => performProcess(context, process, task.parameters)) };
  });
}

async function failureOf(work: () => Promise<unknown>): Promise<Problem | undefined> {
  try {
    await work();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.problem;
    throw error;
  }
}
