import type { App } from '#shared/model/app';
import type { Json } from '#shared/model/document';
import type { Task } from '#shared/model/task';

/** What a queued task would do, and with what. */
export function describeTask(app: App, task: Task): { title: string; facts: Json } {
  switch (task.kind) {
    case 'delivery':
      return { title: task.label, facts: task.message };
    case 'event':
      return { title: `Event ${task.eventType}`, facts: task.info };
    case 'process':
      return { title: `Process ${app.processes.get(task.process)?.label}`, facts: task.parameters };
    case 'crawl':
      return { title: `Crawl ${app.sources.get(task.source)?.label}`, facts: task.parameters };
    case 'trigger': {
      const trigger = app.types.get(task.type)?.triggers.find(({ name }) => name === task.trigger);
      return { title: `Trigger ${trigger?.label}`, facts: null };
    }
    case 'action': {
      const action = app.types.get(task.type)?.actions.get(task.action);
      return { title: `Action ${action?.label}`, facts: task.info ?? null };
    }
  }
}
