import type { SavedFilter } from '#shared/model/saved-filter';
import { NoConnection, type Call } from '../../session/api';
import { session } from '../../session/session.svelte';
import type { Settings } from './fit';

type Named = Settings & Pick<SavedFilter, 'id' | 'type' | 'name'>;

/** One user's saved filters. The server keeps them, and the device a copy of its last answer. */
export class Shelf {
  filters: readonly SavedFilter[];
  readonly #key: string;
  #calls = 0;

  constructor(username: string) {
    this.#key = `docket.filters.${username}`;
    this.filters = $state.raw(JSON.parse(localStorage.getItem(this.#key) ?? '[]'));
  }

  async refresh(): Promise<void> {
    try {
      await this.#call('');
    } catch (error) {
      if (!(error instanceof NoConnection)) console.error(error);
    }
  }

  save({ id, ...body }: Named): Promise<void> {
    return this.#call(`/${id}`, { method: 'PUT', body });
  }

  remove(id: string): Promise<void> {
    return this.#call(`/${id}`, { method: 'DELETE' });
  }

  async #call(path: string, call?: Call): Promise<void> {
    const turn = ++this.#calls;
    const answer = await session.request<Pick<Shelf, 'filters'>>(`/saved-filters${path}`, call);
    // A slow reading must not undo a later write.
    if (!call && turn !== this.#calls) return;
    this.filters = answer.filters;
    localStorage.setItem(this.#key, JSON.stringify(answer.filters));
  }
}
