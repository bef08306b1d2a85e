<!-- @component A list of any length: a table where there is room, and cards where there is not. -->
<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import { untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import type { DocumentType } from '#shared/model/app';
  import type { Document } from '#shared/model/document';
  import { useReplica } from '../../session/live-replica.svelte';
  import { listFields, titleOf } from '../format';
  import DocumentRow from './DocumentRow.svelte';
  import type { ListView } from './list-view.svelte';
  import { defaultOrder } from './order';

  interface Props {
    type: DocumentType;
    view: ListView;
    documents: readonly Document[];
  }

  let { type, view, documents }: Props = $props();
  const live = useReplica();
  let list = $state<VirtualizerHandle>();
  const isWide = new MediaQuery('min-width: 70rem');
  const hasStatus = $derived(type.statuses.size > 1);
  const headings = $derived([
    { name: defaultOrder(type).by, label: type.label },
    ...listFields(type),
    ...(hasStatus ? [{ name: 'status', label: 'Status' }] : []),
  ]);
  const columns = $derived(
    `minmax(0, 2.4fr) ${'minmax(0, 1fr) '.repeat(listFields(type).length)} ${hasStatus ? '6.5rem' : ''} 7.75rem`,
  );

  // Coming back keeps the place in the list. Narrowing or sorting it starts from the top.
  const narrowing = $derived(JSON.stringify([view.query, view.status, view.filters, view.order]));
  const onArrival = untrack(() => narrowing);
  let hasMoved = false;
  $effect(() => {
    hasMoved ||= narrowing !== onArrival;
    if (narrowing) untrack(() => list?.scrollToIndex(hasMoved ? 0 : view.firstRow));
  });
</script>

<div class="card table" style:--columns={columns}>
  {#if isWide.current}
    <div class={['headings small', { selecting: view.selection }]}>
      {#each headings as { name, label }, index (index)}
        {const Arrow = $derived(view.order.descending ? ArrowDown : ArrowUp)}
        <button
          type="button"
          aria-label="Sort by {label}"
          aria-pressed={view.order.by === name}
          onclick={() => view.sortBy(name)}
        >
          <span class="truncate">{label}</span>
          {#if view.order.by === name}<Arrow size={16} />{/if}
        </button>
      {/each}
    </div>
  {/if}
  <div class="rows">
    <Virtualizer
      bind:this={list}
      as="ul"
      item="li"
      data={documents}
      getKey={({ id }) => id}
      itemSize={isWide.current ? 53 : 72}
      onscroll={(offset) => (view.firstRow = list?.findItemIndex(offset) ?? 0)}
    >
      {#snippet children(document)}
        <div class="row">
          {#if view.selection}
            {const selection = $derived(view.selection)}
            <label>
              <input
                type="checkbox"
                aria-label="Select {titleOf(live.paced, document)}"
                bind:checked={
                  () => selection.has(document), () => selection.toggle(document, documents)
                }
              />
            </label>
          {/if}
          <DocumentRow {type} {document} tabular={isWide.current} />
        </div>
      {/snippet}
    </Virtualizer>
  </div>
</div>

<style>
  .table {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    overflow: hidden;
  }
  .headings,
  .rows {
    overflow-y: auto;
    scrollbar-gutter: stable;
    scrollbar-width: thin;
  }
  .headings {
    display: grid;
    flex: none;
    grid-template-columns: var(--columns);
    gap: var(--space-3);
    padding-inline: var(--space-4);
    border-bottom: 1px solid var(--edge);
  }
  button {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    min-height: var(--touch);
    color: var(--ink-soft);
    font-weight: 650;
    outline-offset: -3px;
  }
  button[aria-pressed='true'] {
    color: var(--ink);
  }
  .rows {
    flex: 1;
  }
  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    border-bottom: var(--border);
  }
  .row:has(label) {
    grid-template-columns: 3.25rem minmax(0, 1fr);
  }
  .row:has(:checked) {
    background: var(--accent-wash);
  }
  .selecting {
    padding-left: calc(3.25rem + var(--space-4));
  }
  label {
    display: grid;
    place-items: center end;
    padding-right: var(--space-2);
    cursor: pointer;
  }
</style>
