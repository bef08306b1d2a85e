<script lang="ts">
  import { formatCount } from '../../language/format';
  import { translate } from '../../language/translate.svelte';
  import BulkFiles from '../../spreadsheets/BulkFiles.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import type { BulkRun } from './bulk-run.svelte';
  import RefusalList from './RefusalList.svelte';

  let { run, onclose }: { run: BulkRun; onclose: () => void } = $props();
  const { type, action, total, seen } = $derived(run.order);
  const isOver = $derived(run.state === 'finished' || run.state === 'cancelled');
</script>

<section class="card padded stack" aria-label={action.label}>
  <div class="cluster spread">
    <div>
      <h2>{action.label}</h2>
      <p role="status">
        {#if run.state === 'cancelled'}Cancelled.{/if}
        {#if total > 0 || !run.order.import}
          {#if isOver}
            {formatCount(run.done)} of {formatCount(total)} done, {formatCount(run.refused.length)} refused.
          {:else}
            {formatCount(run.done)} of {formatCount(total)} done…
          {/if}
        {/if}
      </p>
    </div>
    {#if isOver}
      <Button onclick={onclose}>Close</Button>
    {:else}
      <Button disabled={run.state === 'cancelling'} onclick={() => run.cancel()}>Cancel</Button>
    {/if}
  </div>
  {#if !isOver}<progress aria-label="Progress" max={total} value={run.passed}></progress>{/if}
  {#if run.failure}
    <Banner tone={isOver ? 'red' : 'amber'}>
      {isOver
        ? translate(run.failure)
        : 'The connection is lost. The server goes on with this meanwhile.'}
    </Banner>
  {/if}
  <BulkFiles {run} {isOver} />
  {#if isOver && run.refused.length > 0}
    <div class="refused"><RefusalList type={type.name} refused={run.refused} {seen} /></div>
  {/if}
</section>

<style>
  section {
    gap: var(--space-2);
  }
  .refused {
    max-height: 25dvh;
    overflow-y: auto;
  }
</style>
