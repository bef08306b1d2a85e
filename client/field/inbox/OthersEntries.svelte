<!-- @component Colleagues' entries that this user may settle. They are read from the server. -->
<script lang="ts">
  import type { Document } from '#shared/model/document';
  import type { InboxEntry } from '#shared/model/inbox';
  import { translate } from '../../language/translate.svelte';
  import { useReplica } from '../../session/live-replica.svelte';
  import { session } from '../../session/session.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import { notices } from '../../ui/notices.svelte';
  import ShowMore from '../ShowMore.svelte';
  import EntryCard from './EntryCard.svelte';
  import { byDocument } from './order';
  import { DISCARD_QUESTION } from './wording';

  type Entry = InboxEntry & { readonly document?: Document };

  const REFRESH_MS = 30_000;

  let { isEmpty = $bindable(true) }: { isEmpty?: boolean } = $props();
  const live = useReplica();
  const isOnline = $derived(live.current.connection === 'online');
  let entries = $state.raw<readonly Entry[]>([]);
  let failure = $state<string>();

  $effect(() => {
    if (!isOnline) return;
    void load();
    const timer = setInterval(load, REFRESH_MS);
    return () => clearInterval(timer);
  });

  async function load(): Promise<void> {
    try {
      ({ entries } = await session.request<{ entries: Entry[] }>('/inbox'));
      isEmpty = entries.length === 0;
      failure = undefined;
    } catch (error) {
      failure = `Your colleagues’ entries could not be read. ${translate((error as Error).message)}`;
    }
  }

  async function settle({ id }: Entry, choice: 'apply' | 'discard'): Promise<void> {
    if (choice === 'discard' && !(await notices.confirm(DISCARD_QUESTION))) return;
    try {
      await session.request(`/inbox/${id}/${choice}`, { method: 'POST' });
      if (choice === 'apply') notices.tell('success', 'The values are in the document.');
    } catch (error) {
      notices.tell('error', (error as Error).message);
    }
    await load();
  }
</script>

{#if failure && isOnline}<Banner tone="amber">{failure}</Banner>{/if}
{#if entries.length > 0}
  <div>
    <h2>From your colleagues</h2>
    <p class="soft">Apply puts their values in the document under your name. It runs no action.</p>
  </div>
  <ShowMore items={byDocument(entries)}>
    {#snippet children(shown)}
      {#each shown as entry (entry.id)}
        <EntryCard {entry} document={entry.document}>
          {#if !isOnline}<p class="small soft">This needs a connection.</p>{/if}
          <Button disabled={!isOnline} onclick={() => settle(entry, 'discard')}>Discard</Button>
          {#if entry.command.fields && (entry.document || entry.command.kind === 'create')}
            <Button variant="primary" disabled={!isOnline} onclick={() => settle(entry, 'apply')}>
              Apply
            </Button>
          {/if}
        </EntryCard>
      {/each}
    {/snippet}
  </ShowMore>
{:else if live.current.user.admin}
  <p class="soft">
    {isOnline
      ? 'Everyone else’s refusals and clashes show here too.'
      : 'Everyone else’s refusals and clashes show here when you are online.'}
  </p>
{/if}
