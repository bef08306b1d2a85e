<!-- @component The sign of a rule's category, which is also the grip for a finger. -->
<script lang="ts">
  import { LOOKS, type Shelf } from './looks';

  let { shelf }: { shelf: Shelf } = $props();
  const { icon: Sign, tone } = $derived(LOOKS[shelf]);
</script>

<span data-tone={tone} data-grip><Sign size={18} /></span>

<style>
  span {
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
</style>
