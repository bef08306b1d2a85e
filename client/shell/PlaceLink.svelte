<script lang="ts">
  import { useNavigation } from '../session/navigation';
  import type { Place } from './places';

  let { place, stacked = false }: { place: Place; stacked?: boolean } = $props();
  const { route } = useNavigation();
  const isCurrent = $derived(
    route.pathname === place.href || route.pathname.startsWith(`${place.href}/`),
  );
</script>

<a href={place.href} class={{ stacked }} aria-current={isCurrent ? 'page' : undefined}>
  <place.icon size={22} />
  <span class="truncate">{place.label}</span>
  {#if place.count}<b>{place.count}<span class="visually-hidden"> waiting</span></b>{/if}
</a>

<style>
  a {
    position: relative;
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-3);
    min-height: 3rem;
    padding: 0 var(--space-3);
    border-radius: var(--radius);
    color: var(--on-frame-soft);
    font-weight: 600;
    text-decoration: none;
  }
  a[aria-current] {
    background: var(--frame-raised);
    color: var(--on-frame);
  }
  a:hover {
    color: var(--on-frame);
  }
  a:focus-visible {
    outline-color: var(--marker);
    outline-offset: -3px;
  }
  a[aria-current] :global(svg) {
    color: var(--marker);
  }
  b {
    min-width: 1.4rem;
    margin-left: auto;
    padding: 0 0.4rem;
    border-radius: 1rem;
    background: var(--marker);
    color: var(--on-marker);
    font-size: var(--text-s);
    text-align: center;
  }
  .stacked {
    flex-direction: column;
    justify-content: center;
    gap: 0;
    min-width: 0;
    min-height: 3.25rem;
    padding: 0;
    font-size: 0.8125rem;
  }
  .stacked span {
    max-width: 100%;
  }
  .stacked b {
    position: absolute;
    top: 0;
    left: calc(50% + 0.4rem);
  }
</style>
