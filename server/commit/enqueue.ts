import { Secrets } from '#shared/engine/secrets';
import type { App } from '#shared/model/app';
import { crawlName, type EventTask, type Queued, type Task } from '#shared/model/task';
import type { Core } from '../core';
import { newId } from '../ids';
import { advanceLane, laneOfProcess } from '../store/lanes';
import { fileMessage, isFiled } from '../store/messages';
import { addRun, READY, type RunRecord } from '../store/runs';
import { timestamp } from '../timestamp';
import type { Transaction } from './transaction';

type Runnable = Exclude<Task, EventTask>;

type Placement = Pick<RunRecord, 'name' | 'label'> &
  Partial<Pick<RunRecord, 'type' | 'document' | 'lane' | 'priority' | 'ready'>>;

/** Adds work to the queue as part of a commit (G10). An event makes a run for each listener. */
export async function enqueue(
  core: Core,
  transaction: Transaction,
  queued: Queued,
  root: string | null = null,
): Promise<RunRecord[]> {
  const { app } = transaction.config;
  const { task: asked, secrets } = queued;
  const runs: RunRecord[] = [];
  for (const task of asked.kind === 'event' ? listenersOf(app, asked) : [asked]) {
    const whole = { ...queued, task };
    const run: RunRecord = {
      ...{ id: newId(), seq: transaction.nextSeq(), kind: task.kind, root },
      ...{ type: null, document: null, lane: null, priority: 0, ready: READY.yes },
      ...{ state: 'pending', attempts: 0, createdAt: timestamp(core) },
      ...{ due: null, startedAt: null, finishedAt: null, progress: null, error: null, trace: null },
      queued: secrets ? { ...new Secrets(secrets).conceal(whole), secrets: undefined } : whole,
      sealed: secrets ? core.vault.seal(whole) : null,
      ...placementOf(app, task),
    };
    await addRun(transaction.sql, run);
    if (isFiled(run)) await fileMessage(transaction.sql, run);
    if (run.lane) await advanceLane(transaction.sql, run.lane);
    transaction.hasRunChanges = true;
    runs.push(run);
  }
  return runs;
}

/** What a run is to do, secrets included. */
export function queuedOf<Kind extends Task>(core: Core, run: RunRecord): Queued<Kind> {
  return run.sealed === null ? (run.queued as Queued<Kind>) : core.vault.open(run.sealed);
}

function listenersOf(app: App, { eventType, info }: EventTask): Runnable[] {
  return [...app.types.values()].flatMap((type) =>
    [...type.actions.values()]
      .filter((action) => action.active && action.eventType === eventType)
      .map(({ name }) => ({ kind: 'action', type: type.name, action: name, info }) as const),
  );
}

function inLane(lane: string): Pick<RunRecord, 'lane' | 'ready'> {
  return { lane, ready: READY.no };
}

function placementOf(app: App, task: Runnable): Placement {
  if (task.kind === 'delivery') {
    const { type = null, id: document = null } = task.about ?? {};
    return {
      name: task.channel,
      label: task.label,
      type,
      document,
      ...(task.lane && inLane(task.lane)),
    };
  }
  if (task.kind === 'process') {
    const { label = task.process, priority = 0 } = app.processes.get(task.process) ?? {};
    return { name: task.process, label, priority, ...inLane(laneOfProcess(task.process)) };
  }
  if (task.kind === 'crawl') {
    const { label = task.source, priority = 0 } = app.sources.get(task.source) ?? {};
    return { name: crawlName(task.source), label, priority, ...inLane(crawlName(task.source)) };
  }

  const type = app.types.get(task.type);
  if (task.kind === 'trigger') {
    const { label = task.trigger, priority = 0 } =
      type?.triggers.find((it) => it.name === task.trigger) ?? {};
    const place = { type: task.type, document: task.new.id, ...inLane(`document ${task.new.id}`) };
    return { name: `${task.type}.${task.trigger}`, label, priority, ...place };
  }

  const { label = task.action, priority = 0, kind } = type?.actions.get(task.action) ?? {};
  const [only = null, other] = task.ids ?? [];
  const name = `${task.type}.${task.action}`;
  const placement = { name, label, priority, type: task.type, document: other ? null : only };
  // Someone is watching a bulk action, and a hold is meant for what starts by itself.
  if (kind === 'bulk') return { ...placement, ready: READY.despiteHold };
  return kind === 'scheduled' ? { ...placement, ...inLane(`action ${name}`) } : placement;
}
