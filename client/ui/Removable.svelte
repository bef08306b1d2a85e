<!-- @component A name in a cluster of them, with a button that takes it out. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Button from './Button.svelte';

  let { label, onremove }: { label: string; onremove: () => void } = $props();
</script>

<li>
  {label}
  <Button variant="quiet" icon={X} aria-label="Remove {label}" onclick={onremove} />
</li>

<style>
  li {
    display: flex;
    align-items: center;
    padding-left: var(--space-3);
    border-radius: var(--radius);
    background: var(--sunken);
    font-weight: 600;
  }
</style>
