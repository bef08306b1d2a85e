<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import type { JsonObject } from '#shared/draft/cells';
  import { objectsAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import type { DocumentType } from '#shared/model/app';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import NodeRow from '../controls/NodeRow.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { useStudio } from '../studio.svelte';
  import { blankBlock, kindOf, KINDS, summaryOf, type Kind } from './blocks';

  let { report, type }: { report: string; type: DocumentType } = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const blocks = $derived(objectsAt(studio.node(report), 'blocks'));
  const list = $derived({ parent: report, list: 'blocks' });
  let isAdding = $state(false);

  /** After the selected block, or else at the end. */
  function add(block: JsonObject): void {
    const index = blocks.findIndex((it) => idOf(it) === navigation.selected) + 1 || blocks.length;
    isAdding = false;
    navigation.select(studio.draft.insert({ ...list, index }, block));
  }
</script>

<ol aria-label="Blocks">
  {#each blocks as block (idOf(block))}
    {const id = $derived(idOf(block))}
    {const { label, icon: Glyph } = $derived(KINDS[kindOf(block)])}
    <li>
      <NodeRow
        node={id}
        {label}
        among="blocks"
        onmove={(index) => studio.draft.move(id, { ...list, index })}
      >
        <Glyph size={18} />
        <span class="text">
          <span>{label}{block.when === undefined ? '' : ', on a condition'}</span>
          <span class="small soft truncate">{summaryOf(type, block)}</span>
        </span>
      </NodeRow>
    </li>
  {/each}
</ol>
<Button variant="quiet" icon={Plus} onclick={() => (isAdding = true)}>Add block</Button>

{#if isAdding}
  <Dialog title="Add a block" onclose={() => (isAdding = false)}>
    <div class="kinds">
      {#each Object.entries(KINDS) as [kind, { label, icon }] (kind)}
        {const blank = $derived(blankBlock(type, kind as Kind))}
        <Button {icon} disabled={!blank} onclick={() => blank && add(blank)}>{label}</Button>
      {/each}
    </div>
    <p class="small soft">A table, photos and a signature each need such a field in the type.</p>
  </Dialog>
{/if}

<style>
  .text {
    display: grid;
    flex: 1;
    min-width: 0;
    padding: var(--space-1) 0;
    line-height: 1.25;
    text-align: left;
  }
  .kinds {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-2);
  }
</style>
