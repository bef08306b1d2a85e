<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { useReplica } from '../session/live-replica.svelte';
  import { notifications } from './notifications/notifications.svelte';
  import PlaceLink from './PlaceLink.svelte';
  import { placesIn } from './places';

  const TYPES_SHOWN = 2;

  const live = useReplica();
  const { work, types } = $derived(placesIn(live.current));
  const more = $derived({
    label: 'More',
    href: '/account',
    icon: Ellipsis,
    count: notifications.unread,
  });
</script>

<nav aria-label="Main">
  {#each [...work, ...types.slice(0, TYPES_SHOWN), more] as place (place.href)}
    <PlaceLink {place} stacked />
  {/each}
</nav>

<style>
  nav {
    display: grid;
    /* A short label leaves its room to a long one. */
    grid-auto-columns: minmax(var(--touch), auto);
    grid-auto-flow: column;
    padding: var(--space-1);
  }
</style>
