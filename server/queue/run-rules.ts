import { executeProcess, executeTrigger } from '#shared/engine/automation';
import type { ProcessTask, TriggerTask } from '#shared/model/task';
import type { App } from '#shared/model/app';
import { queuedOf } from '../commit/enqueue';
import { hostOn } from '../commit/host';
import { planOutcome } from '../commit/outcomes';
import { tryLocked, type Plan } from '../commit/plans';
import type { Core } from '../core';
import type { RunRecord } from '../store/runs';
import { identityOf, originOf, outside, type Runner } from './runner';
import { finishRun, startOf } from './transitions';

/** Runs a trigger or a process. Its writes and the end of its run are one commit (G10). */
export const runRules: Runner = async (core, transaction, run) => {
  if (await tryLocked(transaction, planRules(core, run))) return 'none';
  return outside(
    core,
    run,
    planRules(core, { ...run, ...startOf(core, run), state: 'sent' }),
    'none',
  );
};

function planRules(core: Core, run: RunRecord): Plan<void> {
  return async (view) => {
    const queued = queuedOf<TriggerTask | ProcessTask>(core, run);
    const { task } = queued;
    const host = hostOn(view, core, identityOf(view, run));
    const starter = task.kind === 'process' ? queued.user : undefined;
    const origin = originOf(view.config, run.id, queued, runAsOf(host.app, task) ?? starter);
    const executed = await (task.kind === 'process'
      ? executeProcess(task, origin, host)
      : executeTrigger(task, origin, host));

    const author = { user: origin.user.username, cause: run.label };
    const { outcome, write } = await planOutcome(host, executed, author);
    return async (transaction) => {
      await write(transaction);
      await finishRun(core, transaction, run, { error: outcome.problem, trace: outcome.trace });
    };
  };
}

function runAsOf(app: App, task: TriggerTask | ProcessTask): string | undefined {
  if (task.kind === 'process') return app.processes.get(task.process)?.runAs;
  return app.types.get(task.type)?.triggers.find(({ name }) => name === task.trigger)?.runAs;
}
