<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import type { RunDetail } from '#shared/model/run';
  import type { CrawlTask } from '#shared/model/task';
  import RefusalList from '../../field/bulk/RefusalList.svelte';
  import DocumentLink from '../../field/DocumentLink.svelte';
  import { nameOf } from '../../field/format';
  import { formatCount, formatMoment } from '../../language/format';
  import { plural } from '../../language/language';
  import { translate } from '../../language/translate.svelte';
  import Followed from '../../session/Followed.svelte';
  import { useReplica } from '../../session/live-replica.svelte';
  import { adminPath } from '../../session/navigation';
  import { studioPath } from '../../studio/views';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import Disclosure from '../../ui/Disclosure.svelte';
  import Facts from '../../ui/Facts.svelte';
  import { MODE_LABELS } from './crawl-words';
  import CrawlCounts from './CrawlCounts.svelte';
  import RunBadge from './RunBadge.svelte';
  import RunButtons from './RunButtons.svelte';
  import TraceView from './TraceView.svelte';
  import ValueTable from './ValueTable.svelte';
  import { describeProgress, RUN_KIND_LABELS, timeTaken } from './words';

  let { id }: { id: string } = $props();
  const live = useReplica();

  function crawlOf({ kind, parameters }: RunDetail): CrawlTask | undefined {
    return kind === 'crawl' ? (parameters as CrawlTask) : undefined;
  }

  function factsOf(run: RunDetail): Record<string, string | null | undefined> {
    const crawl = crawlOf(run);
    const missed = run.missed?.length ?? 0;
    const times = run.hasMoreMissed
      ? plural(missed, 'Over # missed time', 'Over # missed times')
      : plural(missed, '# missed time', '# missed times');
    return /* text keys */ {
      Kind: crawl ? MODE_LABELS[crawl.mode] : RUN_KIND_LABELS[run.kind],
      'Started by': run.startedBy ? nameOf(live.paced, run.startedBy) : 'The server',
      Through: run.lineage?.chain.join(' → '),
      Queued: formatMoment(run.createdAt),
      Took: timeTaken(run),
      Attempts: run.attempts > 1 ? formatCount(run.attempts) : undefined,
      Documents: crawl ? undefined : run.progress && describeProgress(run.progress),
      'Makes up for': missed > 0 ? times : undefined,
    };
  }
</script>

<Followed path="/runs/{encodeURIComponent(id)}">
  {#snippet children(run: RunDetail)}
    {const parameters = $derived(crawlOf(run)?.parameters ?? run.parameters)}
    <section class="card padded stack">
      <div class="cluster">
        <Button icon={ArrowLeft} href={adminPath('queue')} aria-label="Back to the queue" />
        <div class="title">
          <h2>
            {run.label}
            <RunBadge {run} />
          </h2>
          {#if run.type && run.document}<DocumentLink type={run.type} id={run.document} />{/if}
        </div>
        <RunButtons {run} />
      </div>
      {#if run.error}
        <Banner tone={run.state === 'error' ? 'red' : 'amber'}>
          {translate(run.error.message)}
        </Banner>
      {/if}
      <Facts facts={factsOf(run)} />
      {#if run.progress?.crawl}
        <CrawlCounts crawl={run.progress.crawl} isRunning={run.state === 'sent'} />
        <div>
          <Button href={studioPath({ page: run.name })}>Open the source</Button>
        </div>
      {:else if run.progress?.total && !run.finishedAt}
        {const { done, refused, skipped, total } = $derived(run.progress)}
        <progress aria-label="Progress" max={total} value={done + refused + skipped}></progress>
      {/if}
    </section>

    <div class="columns">
      {#if run.trace}
        <section class="card padded trace">
          <h2>Trace</h2>
          <TraceView trace={run.trace} />
        </section>
      {/if}
      {#if parameters && Object.keys(parameters).length > 0}
        <section class="card padded stack">
          <h2>Parameters</h2>
          <ValueTable values={parameters} />
        </section>
      {/if}
    </div>

    {#if run.type && run.refused.length > 0}
      <section class="card padded">
        <h2>Refused</h2>
        <RefusalList type={run.type} refused={run.refused}>
          {#snippet detail({ trace })}
            {#if trace}<Disclosure label="Trace"><TraceView {trace} /></Disclosure>{/if}
          {/snippet}
        </RefusalList>
        {#if run.moreRefused}<p class="soft">And {formatCount(run.moreRefused)} more.</p>{/if}
      </section>
    {/if}
  {/snippet}
</Followed>

<style>
  .title {
    flex: 1 1 10rem;
    min-width: 0;
  }
  .columns {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: var(--space-4);
  }
  .columns section {
    flex: 1 1 18rem;
    min-width: 0;
  }
  .columns .trace {
    flex: 3 1 26rem;
  }
</style>
