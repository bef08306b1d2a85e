import type { JsonObject } from '#shared/draft/cells';
import type { Draft } from '#shared/draft/draft';
import { axesOf } from '#shared/draft/permissions';
import { labelIn, nameIn, objectAt, objectsAt, textsAt } from '#shared/draft/read';
import { idOf } from '#shared/draft/tree';
import type { Studio } from '../studio.svelte';
import type { Usage } from './usage.svelte';

/** Documents in a status that the draft no longer has. */
export interface Stranded {
  readonly status: string;
  /** Such as "Inspection › Returned". */
  readonly place: string;
  readonly count: number;
  /** The statuses that they could move to. */
  readonly choices: readonly JsonObject[];
  readonly replacement?: JsonObject;
}

export function strandedIn({ file, published }: Studio, usage: Usage): Stranded[] {
  return objectsAt(published.file, 'types').flatMap((old) => {
    const type = objectAt(file, ['types', nameIn(old)]);
    const kept = type ? axesOf(type).statuses.map(({ name }) => name) : [];
    const choices = objectsAt(type, 'statuses');
    return usage
      .byStatus(nameIn(old))
      .filter(([status]) => !kept.includes(status))
      .map(([status, count]) => ({
        status,
        place: `${labelIn(old)} › ${labelIn(objectAt(old, ['statuses', status]) ?? { name: status })}`,
        count,
        choices,
        replacement: choices.find((it) => textsAt(it, 'replaces').includes(status)),
      }));
  });
}

export function replaceStatus(draft: Draft, { status, choices }: Stranded, name: string): void {
  draft.transact(() => {
    for (const choice of choices) {
      const replaces = textsAt(choice, 'replaces');
      const others = replaces.filter((it) => it !== status);
      const next = choice.name === name ? [...others, status] : others;
      if (next.length !== replaces.length) draft.set(idOf(choice), 'replaces', next);
    }
  });
}
