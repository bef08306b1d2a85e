<script lang="ts">
  import Bell from '@lucide/svelte/icons/bell';
  import CloudOff from '@lucide/svelte/icons/cloud-off';
  import { formatMoment } from '../../language/format';
  import { useReplica } from '../../session/live-replica.svelte';
  import { attempt } from '../../ui/attempt';
  import Badge from '../../ui/Badge.svelte';
  import Button from '../../ui/Button.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Loading from '../../ui/Loading.svelte';
  import Page from '../../ui/Page.svelte';
  import { notifications } from './notifications.svelte';

  const live = useReplica();
  const isOnline = $derived(live.current.connection === 'online');
  const unread = $derived(
    notifications.list?.filter(({ read }) => !read).map(({ id }) => id) ?? [],
  );

  function markRead(ids: readonly number[]): void {
    if (isOnline) void attempt(() => notifications.markRead(ids));
  }
</script>

<Page title="Notifications">
  {#snippet subtitle()}{isOnline ? '' : 'New ones arrive once you are online.'}{/snippet}
  {#snippet actions()}
    {#if unread.length > 0}
      <Button disabled={!isOnline} onclick={() => markRead(unread)}>Mark all read</Button>
    {/if}
  {/snippet}

  {#if notifications.list?.length}
    <ol class="card ruled">
      {#each notifications.list as { id, at, title, body, link, read } (id)}
        <li class="cluster padded">
          <div>
            <h2 class={{ read }}>
              {title}
              {#if !read}<Badge tone="amber">New</Badge>{/if}
            </h2>
            <p class="text">{body}</p>
            <p class="small soft">{formatMoment(at)}</p>
          </div>
          {#if link}
            <Button href={link} onclick={() => markRead([id])}>Open</Button>
          {/if}
        </li>
      {/each}
    </ol>
  {:else if notifications.list}
    <div class="card">
      <Empty
        icon={Bell}
        title="No notifications"
        text="Reminders and messages for you show up here."
      />
    </div>
  {:else if isOnline}
    <Loading />
  {:else}
    <Empty icon={CloudOff} title="Notifications need the server" />
  {/if}
</Page>

<style>
  li div {
    flex: 1 1 12rem;
    min-width: 0;
  }
  .read {
    font-weight: 500;
  }
  .text {
    margin-block: var(--space-1);
    white-space: pre-wrap;
  }
</style>
