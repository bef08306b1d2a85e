<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import { countOf } from '#shared/model/import';
  import { formatCount } from '../language/format';
  import { translate } from '../language/translate.svelte';
  import { attempt } from '../ui/attempt';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';
  import type { ImportJob } from './import-job.svelte';
  import RefusedRows from './RefusedRows.svelte';
  import { tallyText } from './tally';

  let { job, onagain }: { job: ImportJob; onagain: () => void } = $props();
  const { pass } = $derived(job);
  const failure = $derived(job.failure ?? pass?.failure);
  const isOver = $derived(pass !== undefined && pass.state !== 'running');
</script>

{#if failure}<Banner tone="red">{translate(failure)}</Banner>{/if}
{#if pass && isOver}
  {const hasRefused = $derived(pass.tally.refused.length > 0)}
  <Banner tone={hasRefused || pass.state !== 'finished' ? 'amber' : 'green'}>
    {#if pass.state === 'cancelled'}Cancelled. What was written stays:{/if}
    {tallyText(pass.tally)}
  </Banner>
  <RefusedRows tally={pass.tally} />
  <div class="cluster">
    {#if hasRefused}
      <Button variant="primary" icon={Download} onclick={() => attempt(() => job.saveRefused())}>
        Download refused rows
      </Button>
    {/if}
    <Button onclick={onagain}>Import another file</Button>
  </div>
{:else}
  <div class="cluster spread">
    <p role="status">
      {#if pass?.total}
        Importing {job.file.name}: {formatCount(countOf(pass.tally))} of {formatCount(pass.total)}…
      {:else}
        Reading {job.file.name}…
      {/if}
    </p>
    {#if failure}
      <Button onclick={onagain}>Import another file</Button>
    {:else}
      <Button onclick={() => attempt(() => job.cancel())}>Cancel</Button>
    {/if}
  </div>
  <progress aria-label="Progress" max={pass?.total ?? 1} value={pass ? countOf(pass.tally) : 0}
  ></progress>
{/if}
