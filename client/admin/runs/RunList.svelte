<script lang="ts">
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import type { QueueState, RunSummary } from '#shared/model/run';
  import { titleOf } from '../../field/format';
  import { formatMoment } from '../../language/format';
  import { translate } from '../../language/translate.svelte';
  import Fetched, { type Reloadable } from '../../session/Fetched.svelte';
  import Followed from '../../session/Followed.svelte';
  import { useReplica } from '../../session/live-replica.svelte';
  import { adminPath, useNavigation } from '../../session/navigation';
  import Empty from '../../ui/Empty.svelte';
  import { AddressFilter } from '../address';
  import Pager from '../Pager.svelte';
  import RunBadge from './RunBadge.svelte';
  import RunFilters from './RunFilters.svelte';
  import { describeProgress, RUN_KIND_LABELS } from './words';

  interface Answer {
    readonly runs: readonly RunSummary[];
    readonly next: string | null;
    readonly asOf: number;
  }

  const live = useReplica();
  const filter = new AddressFilter(useNavigation(), 'queue', ['state', 'name', 'document']);
  let counts = $state<Reloadable>();
  const path = $derived(`/runs?${new URLSearchParams({ ...filter.values, limit: '50' })}`);

  function detailOf({ kind, document: id, progress, createdAt }: RunSummary): string {
    const document = live.paced.document(id ?? '');
    const about = document ? titleOf(live.paced, document) : progress && describeProgress(progress);
    return [RUN_KIND_LABELS[kind], about, formatMoment(createdAt)].filter(Boolean).join(' · ');
  }
</script>

<Fetched bind:this={counts} path="/queue">
  {#snippet children(queue: QueueState)}<RunFilters {filter} {queue} />{/snippet}
</Fetched>

<Followed {path} onnews={() => counts?.reload()}>
  {#snippet children({ runs, next }: Answer)}
    {#if runs.length > 0}
      <ol class="card ruled" aria-label="Runs">
        {#each runs as run (run.id)}
          <li>
            <a href={adminPath('queue', { run: run.id })}>
              <strong>{run.label}</strong>
              <RunBadge {run} />
              <span class="small soft">{detailOf(run)}</span>
              {#if run.error}<span class="small truncate">{translate(run.error.message)}</span>{/if}
            </a>
          </li>
        {/each}
      </ol>
    {:else}
      <div class="card">
        <Empty
          icon={ListChecks}
          title="No runs here"
          text="Processes, crawls, triggers, deliveries, and bulk, scheduled and event actions show up as they are queued."
        />
      </div>
    {/if}
    <Pager {filter} {next} />
  {/snippet}
</Followed>

<style>
  ol {
    overflow: hidden;
  }
  a {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    column-gap: var(--space-3);
    padding: var(--space-3) var(--space-4);
    color: inherit;
    outline-offset: -3px;
    text-decoration: none;
  }
  a:hover {
    background: var(--paper);
  }
  span {
    grid-column: 1 / -1;
  }
</style>
