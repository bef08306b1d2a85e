<script lang="ts" generics="Key extends string">
  import Button from '../ui/Button.svelte';
  import type { AddressFilter } from './address';

  let { filter, next }: { filter: AddressFilter<Key>; next: string | null } = $props();
</script>

<div class="cluster">
  {#if filter.values.cursor}<Button href={filter.pathOfPage()}>Newest</Button>{/if}
  {#if next}<Button href={filter.pathOfPage(next)}>Older</Button>{/if}
</div>
