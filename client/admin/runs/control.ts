import type { RunSummary } from '#shared/model/run';
import { session } from '../../session/session.svelte';
import { attempt } from '../../ui/attempt';

export function mayRetry({ state, due }: RunSummary): boolean {
  return state === 'error' || state === 'cancelled' || due !== null;
}

export function tellRun(id: string, verb: 'retry' | 'cancel'): Promise<void> {
  return attempt(() => session.request(`/runs/${id}/${verb}`, { method: 'POST' }));
}

/** For one process, or with none for the whole queue. */
export function setHeld(isHeld: boolean, process?: string): Promise<void> {
  const path = isHeld ? '/queue/hold' : '/queue/resume';
  return attempt(() => session.request(path, { method: 'POST', body: { process } }));
}
