<script lang="ts">
  import type { Whereabouts } from '../presence.svelte';

  let { user, large = false }: { user: Whereabouts['user']; large?: boolean } = $props();
  const words = $derived(String(user.name).split(/\s+/).slice(0, 2));
</script>

<span
  class={{ large }}
  role="img"
  aria-label={user.name}
  title={user.name}
  style:background-color={user.color}
>
  {words.map(([initial]) => initial).join('')}
</span>

<style>
  span {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: 2.2em;
    height: 2.2em;
    border-radius: 50%;
    box-shadow: 0 0 0 2px var(--surface);
    color: #fff;
    font-size: 0.6875rem;
    font-weight: 700;
    text-transform: uppercase;
  }
  .large {
    font-size: var(--text-s);
  }
</style>
