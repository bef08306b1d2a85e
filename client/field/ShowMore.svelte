<!-- @component Draws the start of a list that may be long, and more of it on request. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';
  import { formatCount } from '../language/format';
  import Button from '../ui/Button.svelte';

  const STEP = 50;

  let { items, children }: { items: readonly Item[]; children: Snippet<[Item[]]> } = $props();
  let limit = $state(STEP);
</script>

{@render children(items.slice(0, limit))}
{#if items.length > limit}
  <Button onclick={() => (limit += STEP)}>Show more of {formatCount(items.length)}</Button>
{/if}
