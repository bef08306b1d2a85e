<!-- @component A list that the server gives a page at a time. -->
<script lang="ts" generics="Answer extends { next: string | null }">
  import { untrack, type Snippet } from 'svelte';
  import Fetched, { type Reloadable } from '../../session/Fetched.svelte';
  import Button from '../../ui/Button.svelte';

  interface Props {
    path: string;
    /** The page is read again whenever this changes. */
    version?: string;
    children: Snippet<[Answer]>;
  }

  const PAGE_SIZE = '20';

  let { path, version, children: page }: Props = $props();
  let cursors = $state<string[]>([]);
  let fetched = $state<Reloadable>();
  const query = $derived(new URLSearchParams({ limit: PAGE_SIZE, cursor: cursors.at(-1) ?? '' }));

  $effect(() => {
    if (version) void untrack(() => fetched?.reload());
  });
</script>

<Fetched bind:this={fetched} path="{path}?{query}">
  {#snippet children(answer: Answer)}
    {const { next } = $derived(answer)}
    {@render page(answer)}
    {#if cursors.length > 0 || next}
      <div class="cluster">
        {#if cursors.length > 0}<Button onclick={() => cursors.pop()}>Previous</Button>{/if}
        {#if next}<Button onclick={() => cursors.push(next)}>Next</Button>{/if}
      </div>
    {/if}
  {/snippet}
</Fetched>
