<script lang="ts">
  import { translate } from '../../../language/translate.svelte';
  import Dialog from '../../../ui/Dialog.svelte';
  import { KINDS, type Kind } from './kinds';

  interface Props {
    isColumn: boolean;
    onpick: (kind: Kind) => void;
    onclose: () => void;
  }

  let { isColumn, onpick, onclose }: Props = $props();
</script>

<Dialog title={isColumn ? 'Add a column' : 'Add a field'} {onclose}>
  <div>
    {#each KINDS.filter((it) => it.isColumn || !isColumn) as kind (kind.name)}
      <button type="button" class="card" onclick={() => onpick(kind)}>
        <kind.icon size={22} color="var(--accent)" />
        {translate(kind.label)}
      </button>
    {/each}
  </div>
</Dialog>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(8.5rem, 1fr));
    gap: var(--space-2);
  }
  button {
    display: grid;
    justify-items: center;
    gap: var(--space-1);
    padding: var(--space-3) var(--space-2);
    font-weight: 600;
  }
  button:hover {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
</style>
