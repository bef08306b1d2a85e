<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import Columns from '@lucide/svelte/icons/columns-3';
  import FilePlus from '@lucide/svelte/icons/file-plus';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import Plus from '@lucide/svelte/icons/plus';
  import Rows from '@lucide/svelte/icons/rows-3';
  import SearchX from '@lucide/svelte/icons/search-x';
  import Upload from '@lucide/svelte/icons/upload';
  import { onMount, untrack } from 'svelte';
  import { mayCreate } from '#shared/access/rights';
  import type { DocumentType } from '#shared/model/app';
  import { formatCount } from '../../language/format';
  import { translate } from '../../language/translate.svelte';
  import { useReplica } from '../../session/live-replica.svelte';
  import { documentPath, useNavigation } from '../../session/navigation';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Loading from '../../ui/Loading.svelte';
  import Page from '../../ui/Page.svelte';
  import SearchField from '../../ui/SearchField.svelte';
  import { bulkActionsFor, Selection } from '../bulk/selection.svelte';
  import Downloading from '../Downloading.svelte';
  import { isWorkOf } from '../work';
  import DocumentTable from './DocumentTable.svelte';
  import { countByStatus, testsOf, totalOf } from './filters';
  import { glanceAt } from './glance';
  import { ListView } from './list-view.svelte';
  import { inOrder } from './order';
  import { prepareSearch, Search } from './search';
  import { ServerSearch } from './server-search.svelte';
  import StatusChips from './StatusChips.svelte';

  const TYPING_PAUSE_MS = 250;
  const READ_THE_REST_AFTER_MS = 200;

  let { type }: { type: DocumentType } = $props();
  const live = useReplica();
  const view = untrack(() => ListView.of(type));
  untrack(() => view.follow(type, useNavigation().route.search));

  let dialog = $state<'filter' | 'import' | 'export'>();
  let asksServer = $state(false);
  const status = $derived(view.isBoard ? undefined : view.status);
  const server = $derived.by(() => {
    const { query, filters, order, bulk } = view;
    // Asked anew when a bulk action's report is closed.
    void bulk;
    return asksServer ? new ServerSearch(type, { query, status, filters }, order) : undefined;
  });
  const plural = $derived(type.pluralLabel.toLowerCase());

  const hasBarcode = $derived([...type.paths.values()].some((it) => it.type === 'barcode'));
  const bulkActions = $derived(bulkActionsFor(type, live.current.user));

  // The first rows show before the rest is read, unless the user is after any of that.
  let isReady = $state(false);
  const isGlancing = $derived(!isReady && view.isAtStart && !view.selection && !dialog && !server);
  const glance = $derived(isGlancing ? glanceAt(live.paced, type, view.order) : undefined);

  // Each step keeps the order, so typing or picking a status sorts nothing again.
  const all = $derived(server?.documents ?? glance?.first ?? live.paced.documents(type.name));
  const sorted = $derived(inOrder(live.paced, type, all, view.order));
  const tests = $derived([
    ...testsOf(type, view.filters),
    ...(view.onlyMine ? [isWorkOf(live.paced)] : []),
  ]);
  const filtered = $derived(tests.reduce((rest, test) => rest.filter(test), sorted));
  const found = $derived(Search.of(type).find(live.paced, filtered, server ? '' : view.query));
  const shown = $derived(status ? found.filter((it) => it.status === status) : found);
  // Only the device can tell which are the user's own.
  const counted = $derived(view.onlyMine ? undefined : server?.counts);
  const counts = $derived(counted ?? countByStatus(glance?.all ?? found));
  const size = $derived(counted ? totalOf(counted) : (glance?.all ?? all).length);

  onMount(() => {
    const timer = setTimeout(async () => {
      await live.untracked.unpack(type.name);
      isReady = true;
    }, READ_THE_REST_AFTER_MS);
    return () => clearTimeout(timer);
  });
  $effect(() => (live.paced.isFilled ? prepareSearch(live.untracked, type, filtered) : undefined));
  $effect(() => {
    const timer = server && setTimeout(() => server.load(), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });
</script>

<Page title={type.pluralLabel} fill>
  {#snippet actions()}
    {#if bulkActions.length > 0 && !view.selection && !view.bulk && !view.isBoard}
      <Button icon={ListChecks} terse onclick={() => (view.selection = new Selection())}>
        Select
      </Button>
    {/if}
    {#if mayCreate(type, live.current.user)}
      <Button icon={Upload} terse onclick={() => (dialog = 'import')}>Import</Button>
      <Button
        variant="primary"
        icon={Plus}
        terse
        href={documentPath(type.name, 'new')}
        aria-label="New {type.label.toLowerCase()}"
      >
        New
      </Button>
    {/if}
  {/snippet}

  <div class="tools">
    <SearchField label="Search {plural}" bind:value={view.query} />
    {#if hasBarcode}
      {#await import('../evidence/ScanToFind.svelte') then { default: ScanToFind }}
        <ScanToFind {type} {view} />
      {/await}
    {/if}
    <Button
      variant={tests.length > 0 ? 'primary' : 'plain'}
      icon={ListFilter}
      terse
      onclick={() => (dialog = 'filter')}
    >
      Filter{tests.length > 0 ? ` · ${tests.length}` : ''}
    </Button>
    {#await import('../../office/saved/SavedFilters.svelte') then { default: SavedFilters }}
      <SavedFilters {type} {view} />
    {/await}
    <Button icon={Download} terse onclick={() => (dialog = 'export')}>Export</Button>
  </div>
  {#if type.statuses.size > 1 || view.isBoard}
    <div class="statuses">
      {#if view.isBoard}
        <p class="small soft">Drag a card to move it on.</p>
      {:else}
        <StatusChips {type} {counts} bind:status={view.status} />
      {/if}
      {#if !view.selection}
        <Button
          icon={view.isBoard ? Rows : Columns}
          terse
          onclick={() => (view.isBoard = !view.isBoard)}
        >
          {view.isBoard ? 'List' : 'Board'}
        </Button>
      {/if}
    </div>
  {/if}
  {#if live.current.isFilled && !live.current.holdsAll(type.name)}
    <Banner tone={server?.failure ? 'amber' : 'blue'}>
      {#if server?.failure}
        {translate(server.failure)}
      {:else if server && view.query}
        These come from the server, which searches no lines, references or names of people.
      {:else if server}
        These come from the server.
      {:else}
        This device keeps only some of the {plural}.
      {/if}
      {#snippet actions()}
        {#if server?.next || server?.failure}
          <Button disabled={server.isLoading} onclick={() => server.load()}>
            {server.failure ? 'Try again' : 'Load more'}
          </Button>
        {/if}
        <Button onclick={() => (asksServer = !asksServer)}>
          {server ? 'Search this device' : 'Search the server'}
        </Button>
      {/snippet}
    </Banner>
  {/if}

  {#if view.bulk}
    {#await import('../bulk/BulkReport.svelte') then { default: BulkReport }}
      <BulkReport run={view.bulk} onclose={() => (view.bulk = undefined)} />
    {/await}
  {:else if view.selection}
    {#await import('../bulk/BulkBar.svelte') then { default: BulkBar }}
      <BulkBar
        {type}
        {view}
        selection={view.selection}
        actions={bulkActions}
        {shown}
        bind:asksServer
      />
    {/await}
  {/if}

  {#if shown.length > 0}
    {#if view.isBoard}
      {#await import('../../office/board/Board.svelte') then { default: Board }}
        <Board {type} documents={shown} />
      {/await}
    {:else}
      <DocumentTable {type} {view} documents={shown} />
    {/if}
    {const total = $derived(formatCount(size, type.label.toLowerCase(), plural))}
    <p class="small soft" role="status">
      {!glance && shown.length < size ? `${formatCount(shown.length)} of ${total}` : total}
    </p>
  {:else if server?.isLoading}
    <Loading />
  {:else if !live.paced.isFilled}
    <Downloading />
  {:else if all.length > 0 || view.query || server}
    <Empty icon={SearchX} title="Nothing matches" text="Try fewer words, or other filters.">
      <Button onclick={() => view.clear()}>Show all {plural}</Button>
    </Empty>
  {:else}
    <Empty icon={FilePlus} title="No {plural} here" text="Those that you may see show up here." />
  {/if}
</Page>

{#if dialog === 'filter'}
  {#await import('./FilterDialog.svelte') then { default: FilterDialog }}<FilterDialog
      {type}
      {view}
      count={shown.length}
      onclose={() => (dialog = undefined)}
    />{/await}
{:else if dialog === 'import'}
  {#await import('../../spreadsheets/ImportDialog.svelte') then { default: ImportDialog }}
    <ImportDialog title="Import {plural}" type={type.name} onclose={() => (dialog = undefined)} />
  {/await}
{:else if dialog === 'export'}
  {#await import('../../spreadsheets/ExportDialog.svelte') then { default: ExportDialog }}
    <ExportDialog
      {type}
      {view}
      {shown}
      isFromServer={asksServer}
      onclose={() => (dialog = undefined)}
    />
  {/await}
{/if}

<style>
  .tools {
    display: flex;
    gap: var(--space-2);
  }
  .statuses {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    gap: var(--space-3);
  }
</style>
