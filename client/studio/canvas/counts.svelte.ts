import { countByStatus } from '../../field/list/filters';
import type { LiveReplica } from '../../session/live-replica.svelte';
import { poll } from '../../session/poll';
import { session } from '../../session/session.svelte';

type Counts = Partial<Record<string, number>>;

/** The server does not announce changes to documents that the device does not hold. */
const ASK_EVERY_MS = 10_000;

/** How many documents each status holds. Undefined while that is not known. */
export function liveCounts(live: LiveReplica, type: () => string): () => Counts | undefined {
  const name = $derived(type());
  const isPublished = $derived(live.paced.app.types.has(name));
  const isHeld = $derived(isPublished && live.paced.isFilled && live.paced.holdsAll(name));
  const asksServer = $derived(isPublished && !isHeld && live.current.connection === 'online');
  const held = $derived(
    isHeld ? Object.fromEntries(countByStatus(live.paced.documents(name))) : undefined,
  );
  let told = $state.raw<Counts>();

  async function ask(): Promise<void> {
    const answer = await session
      .request<{ byStatus: Counts }>(`/documents/${name}?count=true&limit=1`)
      .catch(() => undefined);
    told = answer?.byStatus;
  }

  $effect(() => {
    if (!asksServer) return;
    void ask();
    return poll(ask, ASK_EVERY_MS);
  });

  return () => (asksServer ? told : held);
}
