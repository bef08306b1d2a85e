<script lang="ts">
  import type { DocumentType } from '#shared/model/app';
  import type { Document } from '#shared/model/document';
  import { useReplica } from '../../session/live-replica.svelte';
  import { documentPath } from '../../session/navigation';
  import { formatFields, formatValue, listFields, titleOf } from '../format';
  import StatusBadge from '../StatusBadge.svelte';
  import SyncMark from '../SyncMark.svelte';

  interface Props {
    type: DocumentType;
    document: Document;
    /** Lays the row out on the `--columns` of a table around it. */
    tabular?: boolean;
  }

  let { type, document, tabular = false }: Props = $props();
  const live = useReplica();
</script>

<a href={documentPath(type.name, document.id)} class={tabular ? 'tabular' : 'compact'}>
  <strong>{titleOf(live.paced, document)}</strong>
  {#if tabular}
    {#each listFields(type) as field (field.name)}
      <span class="truncate">
        <span class="visually-hidden">{field.label}:</span>
        {formatValue(live.paced, field, document.fields[field.name])}
      </span>
    {/each}
  {:else}
    <span class="details small soft">{formatFields(live.paced, listFields(type), document)}</span>
  {/if}
  {#if type.statuses.size > 1}
    <span class="status"><StatusBadge {type} status={document.status} /></span>
  {/if}
  <span class="sync"><SyncMark id={document.id} /></span>
</a>

<style>
  a {
    display: grid;
    align-items: center;
    gap: var(--space-1) var(--space-3);
    min-height: 3.25rem;
    padding: var(--space-1) var(--space-4);
    color: inherit;
    outline-offset: -3px;
    text-decoration: none;
  }
  a:hover {
    background: var(--paper);
  }
  strong {
    font-weight: 650;
    line-height: 1.25;
  }
  .tabular {
    grid-template-columns: var(--columns);
  }
  .truncate {
    position: relative;
  }
  .compact {
    grid-template: 'title status' 'details sync' / minmax(0, 1fr) auto;
    padding-block: var(--space-3);
  }
  .compact strong {
    grid-area: title;
  }
  .details {
    grid-area: details;
  }
  .compact .status {
    grid-area: status;
    justify-self: end;
  }
  .tabular .sync :global(span) {
    white-space: normal;
  }
  .compact .sync {
    grid-area: sync;
    justify-self: end;
  }
</style>
