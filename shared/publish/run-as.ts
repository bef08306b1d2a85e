import type { App } from '../model/app';
import type { Person } from '../model/user';
import type { Warning } from './warnings';

interface RunAsSetting {
  /** Lists and names, as in `['processes', 'nightly']`. */
  readonly address: readonly string[];
  readonly runAs: string;
}

/** Each action, trigger, process and source that runs as a named user. */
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
  return [
    ...ofTypes,
    ...within(['processes'], app.processes.values()),
    ...within(['sources'], app.sources.values()),
  ];
}

/** No fault, since an app may be published before its users are made. */
export function runAsWarnings(
  app: App,
  people: Pick<ReadonlyMap<string, Person>, 'get'>,
): Warning[] {
  return runAsSettings(app)
    .filter(({ runAs }) => !people.get(runAs)?.active)
    .map(({ address, runAs }) => ({
      address,
      key: 'runAs',
      message: `These rules will fail, because there is no active user named "${runAs}"`,
    }));
}
