<!-- @component The button beside a list's search, behind which its saved filters are. -->
<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import type { DocumentType } from '#shared/model/app';
  import type { ListView } from '../../field/list/list-view.svelte';
  import { useReplica } from '../../session/live-replica.svelte';
  import Button from '../../ui/Button.svelte';
  import { Shelf } from './shelf.svelte';

  let { type, view }: { type: DocumentType; view: ListView } = $props();
  const live = useReplica();
  const shelf = new Shelf(live.untracked.user.username);
  const isOnline = $derived(['online', 'syncing'].includes(live.current.connection));
  let isOpen = $state(false);

  $effect(() => {
    if (isOnline) void shelf.refresh();
  });

  function open(): void {
    isOpen = true;
    if (isOnline) void shelf.refresh();
  }
</script>

<Button icon={Bookmark} aria-label="Saved filters" onclick={open} />

{#if isOpen}
  {#await import('./SavedDialog.svelte') then { default: SavedDialog }}
    <SavedDialog {type} {view} {shelf} {isOnline} onclose={() => (isOpen = false)} />
  {/await}
{/if}
