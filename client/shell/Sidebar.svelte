<script lang="ts">
  import { useReplica } from '../session/live-replica.svelte';
  import Connection from './Connection.svelte';
  import PlaceLink from './PlaceLink.svelte';
  import { placesIn } from './places';

  const live = useReplica();
  const places = $derived(placesIn(live.current));
</script>

<header>
  <p class="brand">
    <img src="/icon.svg" alt="" width="44" height="44" />
    <strong>{live.current.app.label}</strong>
  </p>
  <nav aria-label="Main">
    {#each Object.entries(places) as [name, group] (name)}
      <div class={name}>
        {#each group as place (place.href)}<PlaceLink {place} />{/each}
      </div>
    {/each}
  </nav>
  <div class="connection"><Connection /></div>
</header>

<style>
  header,
  nav {
    display: flex;
    flex-direction: column;
    gap: var(--space-3);
  }
  header {
    width: 14.5rem;
    padding: var(--space-5) var(--space-3) var(--space-4);
    color: var(--on-frame);
  }
  .brand {
    display: flex;
    align-items: center;
    font-size: var(--text-l);
    line-height: 1.15;
  }
  nav {
    flex: 1;
    overflow-y: auto;
  }
  .types,
  .connection {
    padding-top: var(--space-3);
    border-top: 1px solid var(--frame-raised);
  }
  .other {
    margin-top: auto;
  }
  .connection {
    padding-inline: var(--space-3);
  }
</style>
