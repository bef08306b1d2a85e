<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { useReplica } from '../session/live-replica.svelte';
  import PlaceLink from './PlaceLink.svelte';
  import { placesIn } from './places';

  const TYPES_SHOWN = 2;
  const MORE = { label: 'More', href: '/account', icon: Ellipsis };

  const live = useReplica();
  const { work, types } = $derived(placesIn(live.current));
</script>

<nav aria-label="Main">
  {#each [...work, ...types.slice(0, TYPES_SHOWN), MORE] as place (place.href)}
    <PlaceLink {place} stacked />
  {/each}
</nav>

<style>
  nav {
    display: flex;
    padding: var(--space-1);
  }
</style>
