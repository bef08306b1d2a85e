import type { App } from '../model/app';
import type { ScheduleSummary } from '../model/schedule';
import { crawlName, type ActionTask, type CrawlTask, type ProcessTask } from '../model/task';

/** Nothing recurs faster than this, a timer that sets itself again included (G12). */
export const SHORTEST_INTERVAL = 1_000;

export interface Scheduled extends Omit<ScheduleSummary, 'next'> {
  readonly task: ActionTask | ProcessTask | CrawlTask;
}

/** Every action, process and source that has a schedule, timers included. */
export function scheduledIn(app: App): Scheduled[] {
  const actions = [...app.types.values()].flatMap((type) =>
    [...type.actions.values()].map((action) => ({
      ...action,
      name: `${type.name}.${action.name}`,
      task: { kind: 'action', type: type.name, action: action.name } as const,
    })),
  );
  const processes = [...app.processes.values()].map((process) => ({
    ...process,
    task: { kind: 'process', process: process.name, parameters: {} } as const,
  }));
  const sources = [...app.sources.values()].map((source) => ({
    ...source,
    name: crawlName(source.name),
    task: { kind: 'crawl', source: source.name, mode: 'incremental', parameters: {} } as const,
  }));
  return [...actions, ...processes, ...sources].flatMap((thing) => {
    const { name, label, schedule, timezone = app.timezone, active, task } = thing;
    return schedule ? { kind: task.kind, name, label, schedule, timezone, active, task } : [];
  });
}
