<!-- @component A published source at work: its latest crawl, what waits for an admin, and its past. -->
<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import Rocket from '@lucide/svelte/icons/rocket';
  import { nameIn, textsAt } from '#shared/draft/read';
  import { changesInApp } from '#shared/publish/changes';
  import { mayRetry } from '../../admin/runs/control';
  import CrawlCounts from '../../admin/runs/CrawlCounts.svelte';
  import RunBadge from '../../admin/runs/RunBadge.svelte';
  import RunButtons from '../../admin/runs/RunButtons.svelte';
  import { formatCount, formatMoment } from '../../language/format';
  import { translate } from '../../language/translate.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Facts from '../../ui/Facts.svelte';
  import Loading from '../../ui/Loading.svelte';
  import { useStudio } from '../studio.svelte';
  import { PUBLISH_PAGE, studioPath } from '../views';
  import CrawlDialog from './CrawlDialog.svelte';
  import Deletions from './Deletions.svelte';
  import Failures from './Failures.svelte';
  import PastCrawls from './PastCrawls.svelte';
  import { SourceStates } from './states.svelte';

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const states = new SourceStates(studio);
  const name = $derived(nameIn(studio.node(node)));
  const source = $derived(states.of(name));
  const isAhead = $derived.by(() => {
    const pipelines = textsAt(studio.node(node), 'pipelines').map((it) => `pipelines,${it}`);
    const addresses = [`sources,${name}`, ...pipelines];
    const changes = changesInApp(studio.published.file, studio.file);
    return changes.some(({ address }) => addresses.includes(address.join()));
  });
  let isStarting = $state(false);
</script>

{#snippet review()}
  <Button href={studioPath({ page: PUBLISH_PAGE })}>Review the changes</Button>
{/snippet}

{#if states.failure}<Banner tone="amber">{translate(states.failure)}</Banner>{/if}
{#if !studio.isPublished(node)}
  <Empty
    icon={Rocket}
    title="Not published yet"
    text="A source can be crawled once it is published."
  >
    {@render review()}
  </Empty>
{:else if source}
  {const { crawl, items, listedAt, next, held } = $derived(source)}
  {#if isAhead}
    <Banner actions={review}>
      Crawls follow what is published. The draft has changes that they do not have yet.
    </Banner>
  {/if}
  <section class="card padded stack" aria-label="Latest crawl">
    <div class="cluster">
      <h2>
        {crawl ? 'Latest crawl' : 'Never crawled'}
        {#if crawl}<RunBadge run={crawl} />{/if}
      </h2>
      {#if crawl}<RunButtons run={crawl} />{/if}
      {#if !crawl || crawl.finishedAt}
        <Button
          variant={crawl && mayRetry(crawl) ? 'plain' : 'primary'}
          icon={Play}
          onclick={() => (isStarting = true)}
        >
          Crawl now
        </Button>
      {/if}
    </div>
    {#if crawl?.error}
      <Banner tone={crawl.state === 'error' ? 'red' : 'amber'}>
        {translate(crawl.error.message)}
      </Banner>
    {/if}
    {#if crawl?.progress?.crawl}
      <CrawlCounts crawl={crawl.progress.crawl} isRunning={crawl.state === 'sent'} />
    {/if}
    <Facts
      facts={/* text keys */ {
        'Items known': formatCount(items),
        'Last listed': listedAt && formatMoment(listedAt),
        'Next crawl': next ? formatMoment(next) : 'Not scheduled',
      }}
    />
  </section>
  {#if held}{#key held.crawl}<Deletions {name} {held} />{/key}{/if}
  {#if source.failures > 0}<Failures {source} />{/if}
  {#if crawl}<PastCrawls {name} />{/if}
  {#if isStarting}<CrawlDialog {source} onclose={() => (isStarting = false)} />{/if}
{:else if !states.failure}
  <Loading />
{/if}

<style>
  h2 {
    flex: 1 1 12rem;
  }
</style>
