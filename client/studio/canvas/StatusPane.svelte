<script lang="ts">
  import Flag from '@lucide/svelte/icons/flag';
  import { STATUS_COLORS } from '#shared/model/app-file';
  import { labelOf } from '#shared/model/names';
  import Badge from '../../ui/Badge.svelte';
  import Button from '../../ui/Button.svelte';
  import Naming from '../controls/Naming.svelte';
  import { useBoard } from './board.svelte';
  import type { Shape } from './graph';
  import ItemPane from './ItemPane.svelte';

  let { shape }: { shape: Shape } = $props();
  const board = useBoard();
  const node = $derived(shape.id);

  function makeFirst(): void {
    board.edit((draft) => draft.move(node, { parent: board.type, list: 'statuses', index: 0 }));
  }
</script>

<ItemPane id={node} title="Status">
  <Naming {node} focus={board.added === node} />
  <fieldset>
    <legend>Colour</legend>
    {#each STATUS_COLORS as color (color)}
      <label class="option">
        <input
          type="radio"
          name="color"
          checked={shape.color === color}
          onchange={() =>
            board.studio.draft.set(node, 'color', color === 'grey' ? undefined : color)}
        />
        <Badge tone={color}>{labelOf({ name: color })}</Badge>
      </label>
    {/each}
  </fieldset>
  {#if shape.isFirst}
    <p class="soft">New documents start in this status.</p>
  {:else}
    <Button icon={Flag} onclick={makeFirst}>Start new documents here</Button>
  {/if}
</ItemPane>

<style>
  fieldset {
    display: grid;
    grid-template-columns: 1fr 1fr;
  }
</style>
