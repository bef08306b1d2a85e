<!-- @component The studio's frame: a bar, a sidebar and the page that is open. -->
<script lang="ts" module>
  const OWN_PAGES = new Map<string, OnDemand<Record<never, never>>>([
    ['', new OnDemand(() => import('./Overview.svelte'))],
    [ROOT, new OnDemand(() => import('./AppSettings.svelte'))],
    [PUBLISH_PAGE, new OnDemand(() => import('./publish/PublishPage.svelte'))],
    [SQL_TRIGGERS_PAGE, new OnDemand(() => import('./sql-triggers/SqlTriggersPage.svelte'))],
    [VERSIONS_PAGE, new OnDemand(() => import('./publish/VersionsPage.svelte'))],
  ]);
</script>

<script lang="ts">
  import Ghost from '@lucide/svelte/icons/ghost';
  import { MediaQuery } from 'svelte/reactivity';
  import { ROOT } from '#shared/draft/cells';
  import Button from '../ui/Button.svelte';
  import Empty from '../ui/Empty.svelte';
  import { PAGES } from './automation/pages';
  import Deferred from './controls/Deferred.svelte';
  import { OnDemand } from './controls/on-demand.svelte';
  import DraftAlerts from './DraftAlerts.svelte';
  import { useStudioNavigation } from './navigation.svelte';
  import { listOf } from './nodes';
  import Sidebar from './Sidebar.svelte';
  import { useStudio } from './studio.svelte';
  import TopBar from './TopBar.svelte';
  import TypePage from './types/TypePage.svelte';
  import { PUBLISH_PAGE, SQL_TRIGGERS_PAGE, studioPath, VERSIONS_PAGE } from './views';

  const studio = useStudio();
  const navigation = useStudioNavigation();
  const isWide = new MediaQuery('min-width: 80rem');
  const page = $derived(navigation.page ?? '');
  const ownPage = $derived(OWN_PAGES.get(page) ?? PAGES.find((it) => it.key === page)?.listing);
  const list = $derived(studio.node(page) && listOf(studio.draft, page));
  const nodePage = $derived(PAGES.find((it) => it.key === list)?.part);
  /** Where the sidebar is a drawer, it closes on the way to another page. */
  let openedOn = $state<string>();
  const isDrawerOpen = $derived(!isWide.current && openedOn === page);

  function close(): void {
    openedOn = undefined;
  }

  $effect(() => {
    if (openedOn !== page) close();
  });
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && close()} />

<TopBar
  isMenuOpen={isDrawerOpen}
  onmenu={isWide.current ? undefined : () => (openedOn = isDrawerOpen ? undefined : page)}
/>
<div class="bench">
  {#if isWide.current}
    <Sidebar />
  {:else if isDrawerOpen}
    <div class="drawer">
      <Sidebar />
      <button type="button" aria-label="Close the menu" onclick={close}></button>
    </div>
  {/if}
  <div class="page" inert={isDrawerOpen}>
    <DraftAlerts />
    {#key page}
      {#if ownPage}
        <Deferred part={ownPage} />
      {:else if list === 'types'}
        <TypePage node={page} />
      {:else if nodePage}
        <Deferred part={nodePage} node={page} />
      {:else}
        <Empty
          icon={Ghost}
          title="This is no longer in the draft"
          text="It has been deleted or undone."
        >
          <Button href={studioPath()}>To the overview</Button>
        </Empty>
      {/if}
    {/key}
  </div>
</div>

<style>
  .bench {
    position: relative;
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .page {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    isolation: isolate;
  }
  .drawer {
    position: absolute;
    z-index: 1;
    inset: 0;
    display: flex;
  }
  button {
    flex: 1;
    background: rgb(8 22 21 / 0.6);
  }
</style>
