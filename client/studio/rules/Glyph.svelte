<!-- @component The sign of a rule's category, which is also the grip for a finger. -->
<script lang="ts">
  import { LOOKS, type Shelf } from './looks';

  let { shelf, isLocal = false }: { shelf: Shelf; isLocal?: boolean } = $props();
  const { icon: Sign, tone } = $derived(LOOKS[shelf]);
</script>

<span data-tone={tone} data-grip>
  <Sign size={18} />{#if isLocal}<b role="img" aria-label="Local rule">L</b>{/if}
</span>

<style>
  span {
    position: relative;
    display: grid;
    flex: none;
    place-items: center;
    width: var(--touch);
    height: var(--touch);
    border: 0.4rem solid transparent;
    border-radius: 0.875rem;
    background: var(--wash) padding-box;
    color: var(--tone);
    cursor: grab;
    touch-action: none;
  }
  b {
    position: absolute;
    inset: -0.25rem auto auto -0.25rem;
    width: 1rem;
    border-radius: var(--space-1);
    background: var(--marker);
    color: var(--on-marker);
    font-size: 0.6875rem;
    line-height: 1rem;
    text-align: center;
  }
</style>
