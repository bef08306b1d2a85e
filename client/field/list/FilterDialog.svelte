<script lang="ts">
  import type { Field } from '#shared/fields/field';
  import type { DocumentType } from '#shared/model/app';
  import type { Json } from '#shared/model/document';
  import { formatCount } from '../../language/format';
  import { useReplica } from '../../session/live-replica.svelte';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Labelled from '../../ui/Labelled.svelte';
  import FilterBound from './FilterBound.svelte';
  import { isFilterable, isRanged, type Range } from './filters';
  import type { ListView } from './list-view.svelte';
  import { NEWEST_FIRST } from './order';

  interface Props {
    type: DocumentType;
    view: ListView;
    count: number;
    onclose: () => void;
  }

  let { type, view, count, onclose }: Props = $props();
  const live = useReplica();
  // A field that this user sees in no document would only offer an empty list.
  const fields = $derived.by(() => {
    const documents = live.paced.documents(type.name);
    const isSeen = ({ name }: Field): boolean => documents.some((it) => name in it.fields);
    return [...type.fields.values()].filter((it) => documents.length === 0 || isSeen(it));
  });
  const sortable = $derived([
    ...fields.filter(
      (field) => !['lines', 'longText'].includes(field.type) && field.kind !== 'object',
    ),
    ...(type.statuses.size > 1 ? [{ name: 'status', label: 'Status' }] : []),
    { name: NEWEST_FIRST.by, label: 'Last change' },
  ]);

  function narrow({ name }: Field, range: Range): void {
    view.filters = { ...view.filters, [name]: { ...view.filters[name], ...range } };
  }
</script>

{#snippet input(field: Field, label: string, end: keyof Range, toRange: (value: Json) => Range)}
  <FilterBound
    {field}
    {label}
    value={view.filters[field.name]?.[end] ?? null}
    onchange={(next) => narrow(field, toRange(next))}
  />
{/snippet}

<Dialog title="Filter and sort" {onclose}>
  <div class="pair">
    <Labelled label="Sort by">
      {#snippet children(control)}
        <select {...control} bind:value={() => view.order.by, (by) => view.sortBy(by)}>
          {#each sortable as { name, label } (name)}<option value={name}>{label}</option>{/each}
        </select>
      {/snippet}
    </Labelled>
    <Labelled label="Order">
      {#snippet children(control)}
        <select
          {...control}
          bind:value={
            () => view.order.descending,
            (descending) => (view.order = { ...view.order, descending })
          }
        >
          <option value={false}>Ascending</option>
          <option value={true}>Descending</option>
        </select>
      {/snippet}
    </Labelled>
  </div>
  {#if type.actions.size > 0}
    <label class="option"><input type="checkbox" bind:checked={view.onlyMine} />Only my work</label>
  {/if}
  {#each fields.filter(isFilterable) as field (field.name)}
    {#if isRanged(field)}
      <div class="pair">
        {@render input(field, `${field.label} from`, 'from', (from) => ({ from }))}
        {@render input(field, `${field.label} to`, 'to', (to) => ({ to }))}
      </div>
    {:else}
      {@render input(field, field.label, 'from', (value) => ({ from: value, to: value }))}
    {/if}
  {/each}
  <div class="pair footer">
    <Button onclick={() => view.clear()}>Clear all</Button>
    <Button variant="primary" onclick={onclose}>Show {formatCount(count)}</Button>
  </div>
</Dialog>

<style>
  .pair {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-3);
  }
  .footer {
    position: sticky;
    bottom: calc(-1 * var(--space-5));
    margin-bottom: calc(-1 * var(--space-5));
    padding-block: var(--space-3) var(--space-4);
    border-top: var(--border);
    background: var(--surface);
  }
</style>
