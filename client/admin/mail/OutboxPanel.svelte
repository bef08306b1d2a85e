<script lang="ts">
  import Mail from '@lucide/svelte/icons/mail';
  import DocumentLink from '../../field/DocumentLink.svelte';
  import MessageCard, { MESSAGE_LOOKS, type ShownMessage } from '../../field/MessageCard.svelte';
  import Fetched, { type Reloadable } from '../../session/Fetched.svelte';
  import Followed from '../../session/Followed.svelte';
  import { adminPath } from '../../session/navigation';
  import Button from '../../ui/Button.svelte';
  import Chips from '../../ui/Chips.svelte';
  import Empty from '../../ui/Empty.svelte';
  import { tellRun } from '../runs/control';

  interface Answer {
    readonly messages: readonly (ShownMessage & { readonly id: string })[];
    readonly next: string | null;
  }

  const CHIPS = [
    { label: 'All' },
    ...Object.entries(MESSAGE_LOOKS).map(([name, { label }]) => ({ name, label })),
  ];

  let list = $state<Reloadable>();
  let query = $state.raw<{ state?: string; cursor?: string }>({});

  const narrow = (state?: string): void => void (query = state ? { state } : {});
</script>

<Chips label="Show by state" chips={CHIPS} bind:value={() => query.state, narrow} />

<!-- Each message is sent by a run, so news of runs is news of the outbox. -->
<Followed path="/runs?limit=1" onnews={() => list?.reload()}>
  <Fetched bind:this={list} path="/outbox?{new URLSearchParams(query)}">
    {#snippet children({ messages, next }: Answer)}
      {#each messages as message (message.id)}
        {const { id, state, type, document, reason } = $derived(message)}
        <MessageCard {message}>
          <div class="cluster">
            {#if state !== 'sent' && (reason || state === 'cancelled')}
              <Button onclick={() => tellRun(id, 'retry')}>Retry</Button>
            {/if}
            {#if state === 'waiting'}
              <Button onclick={() => tellRun(id, 'cancel')}>Do not send</Button>
            {/if}
            {#if state !== 'sent'}
              <Button variant="quiet" href={adminPath('queue', { run: id })}>See its run</Button>
            {/if}
            {#if type && document}<DocumentLink {type} id={document} />{/if}
          </div>
        </MessageCard>
      {:else}
        <div class="card">
          <Empty
            icon={Mail}
            title="No messages here"
            text="Emails and text messages that rules send show up here."
          />
        </div>
      {/each}
      <div class="cluster">
        {#if query.cursor}<Button onclick={() => narrow(query.state)}>Newest</Button>{/if}
        {#if next}<Button onclick={() => (query = { ...query, cursor: next })}>Older</Button>{/if}
      </div>
    {/snippet}
  </Fetched>
</Followed>
