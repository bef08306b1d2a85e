<script lang="ts">
  import type { RunSummary } from '#shared/model/run';
  import Button from '../../ui/Button.svelte';
  import { mayRetry, tellRun } from './control';

  let { run }: { run: RunSummary } = $props();
  const isCrawl = $derived(run.kind === 'crawl');
</script>

{#if !run.finishedAt}
  <Button onclick={() => tellRun(run.id, 'cancel')}>{isCrawl ? 'Stop' : 'Cancel run'}</Button>
{/if}
{#if mayRetry(run)}
  <Button variant="primary" onclick={() => tellRun(run.id, 'retry')}>
    {isCrawl ? 'Resume' : 'Retry'}
  </Button>
{/if}
