<!-- @component The runs that SQL triggers have asked for, of one process or of all. -->
<script lang="ts">
  import { RUN_STATES } from '#shared/model/run';
  import type { RequestSummary } from '#shared/model/sql-request';
  import { RUN_LOOKS } from '../../admin/runs/words';
  import { formatMoment } from '../../language/format';
  import Followed from '../../session/Followed.svelte';
  import Badge from '../../ui/Badge.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import type { Monitor } from './monitor.svelte';
  import RequestDialog from './RequestDialog.svelte';
  import { OPERATION_LABELS } from './triggers';

  interface Answer {
    readonly requests: readonly RequestSummary[];
    readonly next: string | null;
    readonly asOf: number;
  }

  let { monitor, process }: { monitor: Monitor; process?: string } = $props();
  let shown = $state('');
  let cursor = $state('');
  let open = $state.raw<RequestSummary>();
  const isHeld = $derived(
    process ? monitor.queue?.heldProcesses.includes(process) : monitor.queue?.held,
  );
  const query = $derived(
    Object.entries({ process: process ?? '', state: shown, cursor }).filter(([, value]) => value),
  );
</script>

<div class="cluster">
  <svelte:element this={process ? 'h3' : 'h2'} class="title">Requests</svelte:element>
  <select aria-label="State" bind:value={shown} onchange={() => (cursor = '')}>
    <option value="">All</option>
    {#each RUN_STATES as value (value)}<option {value}>{RUN_LOOKS[value].label}</option>{/each}
  </select>
  <Button onclick={() => monitor.hold(!isHeld, process)}>{isHeld ? 'Resume' : 'Hold'}</Button>
</div>
{#if monitor.queue?.held}
  <Banner tone="amber">The whole queue is held. Requests are kept, and none is started.</Banner>
{:else if isHeld}
  <Banner tone="amber">This process is held. Requests are kept, and none is started.</Banner>
{/if}
<Followed path="/sql-requests?{new URLSearchParams([['limit', '25'], ...query])}">
  {#snippet children({ requests, next }: Answer)}
    {#if requests.length > 0}
      <ol class="card ruled" aria-label="Requests">
        {#each requests as it (it.id)}
          <li>
            <button type="button" class="request" onclick={() => (open = it)}>
              <strong class="truncate">{it.request.table} {it.request.key}</strong>
              <Badge tone={RUN_LOOKS[it.state].tone}>{RUN_LOOKS[it.state].label}</Badge>
              <span class="small soft">
                {OPERATION_LABELS[it.request.operation]} · {it.label} · {formatMoment(it.createdAt)}
              </span>
            </button>
          </li>
        {/each}
      </ol>
    {:else}
      <p class="card padded soft">No requests here.</p>
    {/if}
    {#if cursor || next}
      <div class="cluster">
        {#if cursor}<Button onclick={() => (cursor = '')}>Newest</Button>{/if}
        {#if next}<Button onclick={() => (cursor = next)}>Older</Button>{/if}
      </div>
    {/if}
  {/snippet}
</Followed>
{#if open}
  <RequestDialog id={open.id} request={open.request} onclose={() => (open = undefined)} />
{/if}

<style>
  .title {
    flex: 1;
  }
  select {
    width: auto;
  }
  .request {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    width: 100%;
    padding: var(--space-3) var(--space-4);
    text-align: left;
  }
  span {
    grid-column: 1 / -1;
  }
</style>
