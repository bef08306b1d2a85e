<!-- @component What a crawl has done with its items, and while it runs how far it has come. -->
<script lang="ts">
  import type { CrawlProgress } from '#shared/model/run';
  import { formatCount } from '../../language/format';
  import { listedBy, PHASE_LABELS } from './crawl-words';

  let { crawl, isRunning }: { crawl: CrawlProgress; isRunning: boolean } = $props();
  const { added, updated, unchanged, excluded, deleted, failed, held, phase, known } =
    $derived(crawl);
  const counts = $derived([
    { label: 'Added', count: added },
    { label: 'Updated', count: updated },
    { label: 'Unchanged', count: unchanged },
    ...(excluded > 0 ? [{ label: 'Left out', count: excluded }] : []),
    { label: 'Deleted', count: deleted },
    ...(held > 0 ? [{ label: 'Held for approval', count: held, tone: 'amber' }] : []),
    { label: 'Failed', count: failed, tone: failed > 0 ? 'red' : undefined },
  ]);
</script>

{#if isRunning}
  <label class="small soft">
    {PHASE_LABELS[phase]}
    <!-- Only the last crawl can say how many items will come. -->
    {#if phase === 'listing' && listedBy(crawl) < known}
      <progress max={known} value={listedBy(crawl)}></progress>
    {:else}
      <progress></progress>
    {/if}
  </label>
{/if}
<dl>
  {#each counts as { label, count, tone } (label)}
    <div data-tone={tone}>
      <dt class="small">{label}</dt>
      <dd>{formatCount(count)}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(6rem, 1fr));
    gap: var(--space-2);
  }
  div {
    display: grid;
    align-content: space-between;
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--paper);
  }
  [data-tone] {
    background: var(--wash);
    color: var(--tone);
  }
  dd {
    font-size: var(--text-l);
    font-variant-numeric: tabular-nums;
    font-weight: 650;
  }
</style>
