<script lang="ts">
  import type { DocumentType } from '#shared/model/app';
  import type { Document } from '#shared/model/document';
  import { formatCount } from '../format';
  import { countByStatus } from './filters';

  interface Props {
    type: DocumentType;
    documents: readonly Document[];
    status: string | undefined;
  }

  let { type, documents, status = $bindable() }: Props = $props();
  const counts = $derived(countByStatus(documents));
</script>

{#snippet chip(name: string | undefined, label: string, count: number)}
  <button type="button" aria-pressed={status === name} onclick={() => (status = name)}>
    {label} <span>{formatCount(count)}</span>
  </button>
{/snippet}

<div role="group" aria-label="Show by status">
  {@render chip(undefined, 'All', documents.length)}
  {#each type.statuses.values() as { name, label } (name)}
    {@render chip(name, label, counts.get(name) ?? 0)}
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: none;
    gap: var(--space-1);
    overflow-x: auto;
    scrollbar-width: thin;
  }
  button {
    flex: none;
    min-height: var(--touch);
    padding: 0 var(--space-4);
    border-radius: var(--touch);
    color: var(--ink-soft);
    font-weight: 650;
    outline-offset: -3px;
  }
  button:hover {
    background: var(--sunken);
  }
  button[aria-pressed='true'] {
    background: var(--ink);
    color: var(--paper);
  }
  span {
    margin-left: var(--space-1);
    font-weight: 400;
  }
</style>
