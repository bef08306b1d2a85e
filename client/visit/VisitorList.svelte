<!-- @component For staff: who has a link to a document. With nobody, it shows nothing. -->
<script lang="ts">
  import type { Document } from '#shared/model/document';
  import type { Visitor } from '#shared/model/visitor';
  import { nameOf } from '../field/format';
  import { formatMoment } from '../language/format';
  import { useReplica } from '../session/live-replica.svelte';
  import { documentPath } from '../session/navigation';
  import { session } from '../session/session.svelte';
  import { attempt } from '../ui/attempt';
  import Badge from '../ui/Badge.svelte';
  import Button from '../ui/Button.svelte';
  import { notices } from '../ui/notices.svelte';
  import Row from '../ui/Row.svelte';

  interface Listed extends Visitor {
    readonly revokedBy: string | null;
  }

  let { document }: { document: Document } = $props();
  const live = useReplica();
  const path = $derived(`${documentPath(document.type, document.id)}/visitors`);
  const version = $derived(document.version);
  // An action can add a visitor and leave the version as it is.
  const isQueued = $derived(live.current.outbox.some((it) => it.document === document.id));
  let visitors = $state.raw<readonly Listed[]>([]);

  $effect(() => {
    void version;
    // Few documents have visitors, so a list that cannot be had is no reason to trouble anyone.
    if (!isQueued) load().catch(() => undefined);
  });

  async function load(): Promise<void> {
    ({ visitors } = await session.request<{ visitors: Listed[] }>(path));
  }

  async function revoke({ id, name }: Listed): Promise<void> {
    const message = 'The link stops working at once, and for good.';
    const question = { title: `Revoke the link of ${name}?`, message, yes: 'Revoke', danger: true };
    if (!(await notices.confirm(question))) return;
    await session.request(`${path}/${id}`, { method: 'DELETE' });
    await load();
  }

  function hasExpired({ expiresAt }: Listed): boolean {
    return Date.parse(expiresAt) <= Date.now();
  }

  function detailOf(visitor: Listed): string {
    const { addedBy, addedAt, revokedBy, expiresAt } = visitor;
    const added = `Added by ${nameOf(live.current, addedBy)}, ${formatMoment(addedAt)}`;
    if (revokedBy) return `${added} · Revoked by ${nameOf(live.current, revokedBy)}`;
    const end = formatMoment(expiresAt);
    return hasExpired(visitor) ? `${added} · Expired ${end}` : `${added} · Expires ${end}`;
  }
</script>

{#if visitors.length > 0}
  <section class="card padded stack" aria-label="Visitors">
    <h2>Visitors</h2>
    <ul class="ruled">
      {#each visitors as visitor (visitor.id)}
        <Row title={visitor.name} detail={detailOf(visitor)}>
          {#if visitor.revokedBy || hasExpired(visitor)}
            <Badge>{visitor.revokedBy ? 'Revoked' : 'Expired'}</Badge>
          {:else}
            <Button
              aria-label="Revoke {visitor.name}"
              onclick={() => attempt(() => revoke(visitor))}
            >
              Revoke
            </Button>
          {/if}
        </Row>
      {/each}
    </ul>
  </section>
{/if}
