import { Refusal } from '#shared/model/problem';
import type { Fate } from '#shared/model/rescue';
import { session } from '../session/session.svelte';
import type { Rescue } from './rescue-file';

export interface Loaded extends Record<Fate, number> {
  /** Why the server turned a file down, for each that it did. */
  readonly refusedFiles: string[];
}

/** Files go first, since an action waits for them. After a failure, loading again goes on from there. */
export async function loadRescue({ work, files }: Rescue): Promise<Loaded> {
  const { username, device, commands, drafts } = work;
  const path = `/rescue/${encodeURIComponent(username)}`;
  const loaded: Loaded = { applied: 0, inbox: 0, known: 0, refusedFiles: [] };

  for (const [hash, bytes] of files) {
    const call = { method: 'PUT', body: new Blob([bytes]) } as const;
    try {
      await session.request(`${path}/files/${hash}?size=${bytes.length}`, call);
    } catch (error) {
      const isFinal =
        error instanceof Refusal && ['too_large', 'invalid'].includes(error.problem.code);
      if (!isFinal) throw error;
      loaded.refusedFiles.push(error.message);
    }
  }

  async function send(kind: string, item: object): Promise<void> {
    const call = { method: 'POST', body: { device, ...item } } as const;
    const { fate } = await session.request<{ fate: Fate }>(`${path}/${kind}`, call);
    loaded[fate] += 1;
  }
  for (const command of commands) await send('commands', { command });
  for (const draft of drafts) await send('drafts', { draft });
  return loaded;
}
