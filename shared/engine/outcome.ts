import { deepEqual } from 'fast-equals';
import type { Clash, Message } from '../model/command';
import type { Document } from '../model/document';
import { Refusal, type Problem } from '../model/problem';
import { NO_LINEAGE, type Queued, type TriggerTask } from '../model/task';
import type { Invitation } from '../model/visitor';
import { Unknowable } from './host';
import type { Run } from './run';
import { auditOf, crudOf, fires, namesChanged } from './save';
import type { TraceRecord } from './trace';
import { meetsCondition } from './trigger-condition';

/** A create has no `before`, and a delete no `after`. */
export interface Write {
  readonly id: string;
  readonly before: Document | null;
  readonly after: Document | null;
}

export interface Outcome {
  /** Only a device is ever `undecided`: its writes are then the part that is certain. */
  readonly state: 'applied' | 'refused' | 'failed' | 'undecided';
  readonly problem?: Problem;
  readonly writes: readonly Write[];
  /** The last number given out by each sequence that was used. */
  readonly numbers: ReadonlyMap<string, number>;
  /** To be queued in the commit that makes the writes (G10). */
  readonly tasks: readonly Queued[];
  readonly invitations?: readonly Invitation[];
  readonly messages: readonly Message[];
  readonly clashes: readonly Clash[];
  readonly trace?: TraceRecord;
}

export function refused(problem: Problem): Outcome {
  const nothing = { writes: [], numbers: new Map(), tasks: [], messages: [], clashes: [] };
  return { state: 'refused', problem, ...nothing };
}

/** Such a run is sent again once its form is complete, so not even what it queued at once counts. */
export function wasNeverStarted({ problem }: Outcome): boolean {
  return ['unconfirmed', 'invalid', 'pending_files'].includes(problem?.code ?? '');
}

/** Does a run's work and says what came of it. A problem that is returned, not thrown, is a failure. */
export async function conclude(
  run: Run,
  work: () => Promise<Partial<Pick<Outcome, 'problem' | 'clashes'>> | undefined>,
): Promise<Outcome> {
  let outcome: Outcome;
  try {
    const { problem, clashes = [] } = (await work()) ?? {};
    outcome = await (problem ? outcomeOf(run, 'failed', []) : outcomeOf(run, 'applied', clashes));
    if (problem) outcome = { ...outcome, problem };
  } catch (error) {
    if (error instanceof Unknowable) return outcomeOf(run, 'undecided', []);
    if (!(error instanceof Refusal)) throw error;
    outcome = refused(error.problem);
  }
  const { secrets, trace } = run;
  const { state, writes, numbers, tasks, invitations, clashes } = outcome;
  return {
    state,
    writes,
    numbers,
    tasks,
    invitations,
    clashes,
    problem: secrets.conceal(outcome.problem),
    messages: secrets.conceal(outcome.messages),
    trace: trace && { steps: trace.steps, omitted: trace.omitted },
  };
}

async function outcomeOf(
  run: Run,
  state: Outcome['state'],
  clashes: Outcome['clashes'],
): Promise<Outcome> {
  const { workspace, messages } = run;
  const writes = writesOf(run);
  const triggered: Queued[] = [];
  for (const write of writes) triggered.push(...(await triggersQueued(run, write)));
  const tasks = [...triggered, ...workspace.deferred];
  const { numbers, invitations } = workspace;
  return { state, writes, numbers, tasks, invitations, messages, clashes };
}

export function writesOf(run: Run): Write[] {
  return [...run.workspace.savedIds()]
    .map((id) => writeOf(run, id))
    .filter((it) => it !== undefined);
}

function writeOf(run: Run, id: string): Write | undefined {
  const before = run.workspace.stored(id);
  const after = run.workspace.saved(id);
  if (!after) return before ? { id, before, after } : undefined;

  if (before && namesChanged(before, after).length === 0) {
    // Members and comments belong with a document, but are not what it says: they make no version.
    const { members, comments } = after;
    if (deepEqual(before.members, members) && before.comments === comments) return undefined;
    return { id, before, after: { ...before, members, comments } };
  }
  // Versions are the server's to give: a device's copy goes on naming the last confirmed one.
  const version = run.host.blindSpots ? after.version : after.version + 1;
  return { id, before, after: { ...after, version, updatedAt: run.host.now } };
}

/** These see a commit's net change, however many saves went into it. */
async function triggersQueued(
  run: Run,
  { id, before, after }: Write,
): Promise<Queued<TriggerTask>[]> {
  const [old, latest] = [before ?? after, after ?? before];
  if (!old || !latest) return [];
  const { user = run.origin.user, lineage = NO_LINEAGE } = run.savedBy.get(id) ?? {};
  const queued: Queued<TriggerTask>[] = [];
  for (const trigger of run.typeOf(latest).triggers) {
    if (trigger.vetoable || !fires(trigger, before, after)) continue;
    const change = { crud: crudOf(before, after), old, new: latest, by: user.username };
    const audit = auditOf(run, user, before, after);
    const task: TriggerTask = {
      kind: 'trigger',
      type: latest.type,
      trigger: trigger.name,
      ...change,
      audit,
    };
    try {
      const occasion = { document: latest, change: task, user };
      if (await meetsCondition(run, trigger, occasion)) queued.push({ task, lineage });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // A queued trigger cannot stop the change (G10), so its own run is what fails.
      queued.push({ task: { ...task, isUndecided: true }, lineage });
    }
  }
  return queued;
}
