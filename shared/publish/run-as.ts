import type { App } from '../model/app';

interface RunAsSetting {
  /** Lists and names, as in `['processes', 'nightly']`. */
  readonly address: readonly string[];
  readonly runAs: string;
}

/** Each action, trigger and process that runs as a named user. */
export function runAsSettings(app: App): RunAsSetting[] {
  const within = (
    list: string[],
    items: Iterable<{ name: string; runAs?: string }>,
  ): RunAsSetting[] =>
    [...items].flatMap(({ name, runAs }) => (runAs ? { address: [...list, name], runAs } : []));
  const ofTypes = [...app.types.values()].flatMap(({ name, actions, triggers }) => [
    ...within(['types', name, 'actions'], actions.values()),
    ...within(['types', name, 'triggers'], triggers),
  ]);
  return [...ofTypes, ...within(['processes'], app.processes.values())];
}
