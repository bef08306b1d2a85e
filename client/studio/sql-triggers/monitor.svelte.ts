import type { QueueState } from '#shared/model/run';
import type { SqlTriggerOverview } from '#shared/model/sql-request';
import { setHeld } from '../../admin/runs/control';
import { poll } from '../../session/poll';
import { session } from '../../session/session.svelte';
import { attempt } from '../../ui/attempt';

const READ_EVERY_MS = 2000;

/** How the published SQL triggers fare, for as long as the component that made it is shown. */
export class Monitor {
  overview = $state.raw<SqlTriggerOverview>({ triggers: [], listeners: [] });
  queue = $state.raw<QueueState>();
  failure = $state<string>();

  constructor() {
    $effect(() => {
      void this.#read();
      return poll(() => this.#read(), READ_EVERY_MS);
    });
  }

  async tell(id: string, verb: 'enable' | 'disable' | 'check' | 'repair'): Promise<void> {
    await attempt(() => session.request(`/sql-triggers/${id}/${verb}`, { method: 'POST' }));
    await this.#read();
  }

  async forget(id: string): Promise<void> {
    await attempt(() => session.request(`/sql-triggers/${id}`, { method: 'DELETE' }));
    await this.#read();
  }

  async hold(isHeld: boolean, process?: string): Promise<void> {
    await setHeld(isHeld, process);
    await this.#read();
  }

  async #read(): Promise<void> {
    try {
      [this.overview, this.queue] = await Promise.all([
        session.request<SqlTriggerOverview>('/sql-triggers'),
        session.request<QueueState>('/queue'),
      ]);
      this.failure = undefined;
    } catch (error) {
      this.failure = (error as Error).message;
    }
  }
}
