<!-- @component How many documents of each type the device holds, and how they are spread. -->
<script lang="ts">
  import { formatCount } from '../language/format';
  import { useReplica } from '../session/live-replica.svelte';
  import { listPath } from '../session/navigation';
  import Badge from '../ui/Badge.svelte';
  import { countByStatus } from './list/filters';

  const live = useReplica();
</script>

<div class="overview">
  {#each live.paced.app.types.values() as type (type.name)}
    {const documents = $derived(live.paced.documents(type.name))}
    <a class="card" href={listPath(type.name)}>
      <span>
        <strong>{formatCount(documents.length)}</strong>
        {documents.length === 1 ? type.label : type.pluralLabel}
      </span>
      {#if type.statuses.size > 1}
        {const counts = $derived(countByStatus(live.paced.documents(type.name)))}
        <span class="cluster">
          {#each type.statuses.values() as { name, label, color } (name)}
            {const count = $derived(counts.get(name))}
            {#if count}<Badge tone={color}>{label} {formatCount(count)}</Badge>{/if}
          {/each}
        </span>
      {/if}
    </a>
  {/each}
</div>

<style>
  .overview {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr));
    gap: var(--space-3);
  }
  a {
    display: grid;
    align-content: start;
    gap: var(--space-2);
    padding: var(--space-4);
    color: inherit;
    text-decoration: none;
  }
  a:hover {
    border-color: var(--edge);
  }
  strong {
    margin-right: var(--space-1);
    font-size: var(--text-xl);
  }
  .cluster {
    gap: var(--space-2);
  }
</style>
