import type { JsonObject } from '#shared/draft/cells';
import { nameIn } from '#shared/draft/read';
import type { App } from '#shared/model/app';
import { isRecord, type Json } from '#shared/model/document';
import { labelOf } from '#shared/model/names';
import type { Task } from '#shared/model/task';
import { translate } from '../../language/translate.svelte';

/** The keys that do not read well by themselves. */
const LABELS: Partial<Record<string, string>> = {
  url: 'Address',
  html: 'HTML body',
  values: 'Values',
  displayName: 'Full name',
  join: 'Joins',
  leave: 'Leaves',
};

/** A message, a request or an account, under labels in place of its keys. */
export function factsOf(values: Json): JsonObject {
  const entries = Object.entries(isRecord(values) ? values : {});
  return Object.fromEntries(
    entries.map(([key, it]) => [LABELS[key] ?? translate(labelOf({ name: key })), plain(it)]),
  );
}

/** Attachments go by their names, and headers stand one on each line. */
function plain(value: Json): Json {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (Array.isArray(value)) return value.map((it) => nameIn(it) || it);
  if (!isRecord(value)) return value;
  return Object.entries(value)
    .map(([name, text]) => `${name}: ${text}`)
    .join('\n');
}

/** What a queued task would do, and with what. */
export function describeTask(app: App, task: Task): { title: string; facts: Json } {
  switch (task.kind) {
    case 'delivery':
      return { title: task.label, facts: factsOf(task.message) };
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
