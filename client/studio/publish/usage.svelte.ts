import type { AppChange, Reach } from '#shared/publish/changes';
import { session } from '../../session/session.svelte';
import type { Studio } from '../studio.svelte';

interface Counts {
  readonly statuses: Readonly<Record<string, number>>;
  readonly filled: Readonly<Record<string, number>>;
}

/** How many of the server's documents some changes bear on. */
export class Usage {
  #counts = $state.raw<ReadonlyMap<string, Counts>>();
  #round = $state(0);

  constructor(studio: Studio, changes: () => readonly AppChange[]) {
    // As text, so that a change which needs no other count causes no request.
    const asked = $derived(JSON.stringify(fieldsByType(changes())));
    $effect(() => {
      void [this.#round, studio.published.version];
      if (studio.state !== 'live') return;
      let isLatest = true;
      void fetchCounts(JSON.parse(asked)).then((counts) => isLatest && (this.#counts = counts));
      return () => (isLatest = false);
    });
  }

  refresh(): void {
    this.#round += 1;
  }

  /** Empty while it is not known. */
  byStatus(type: string): [status: string, count: number][] {
    return Object.entries(this.#counts?.get(type)?.statuses ?? {});
  }

  of({ type, statuses, field }: Reach): number | undefined {
    const counts = this.#counts?.get(type);
    if (!counts || field) return counts?.filled[field ?? ''];
    return this.byStatus(type)
      .filter(([status]) => statuses?.includes(status) ?? true)
      .reduce((sum, [, count]) => sum + count, 0);
  }
}

function fieldsByType(changes: readonly AppChange[]): Record<string, string[]> {
  const fields: Record<string, string[]> = {};
  for (const { type, field } of changes.flatMap(({ reach }) => reach ?? [])) {
    fields[type] = [...(fields[type] ?? []), ...(field ? [field] : [])];
  }
  return fields;
}

/** What cannot be counted is left out. Publishing checks again whether it would strand any. */
async function fetchCounts(asked: Record<string, string[]>): Promise<Map<string, Counts>> {
  const answers = await Promise.allSettled(
    Object.entries(asked).map(async ([type, fields]) => {
      const query = new URLSearchParams({ fields: fields.join() });
      return [type, await session.request<Counts>(`/app/usage/${type}?${query}`)] as const;
    }),
  );
  return new Map(answers.flatMap((it) => (it.status === 'fulfilled' ? [it.value] : [])));
}
