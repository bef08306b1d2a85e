<script lang="ts" module>
  /** The canvas is what opens first, so it alone comes with the page. */
  const OTHER_TABS = new Map<string, OnDemand<{ type: string }>>([
    ['fields', new OnDemand(() => import('./fields/FieldsTab.svelte'))],
    ['permissions', new OnDemand(() => import('./access/PermissionsTab.svelte'))],
    ['triggers', new OnDemand(() => import('../automation/TriggersTab.svelte'))],
    ['reports', new OnDemand(() => import('../reports/ReportsTab.svelte'))],
    ['settings', new OnDemand(() => import('./SettingsTab.svelte'))],
  ]);
</script>

<script lang="ts">
  import { labelIn } from '#shared/draft/read';
  import WorkflowTab from '../canvas/WorkflowTab.svelte';
  import Deferred from '../controls/Deferred.svelte';
  import { OnDemand } from '../controls/on-demand.svelte';
  import PartTabs from '../controls/PartTabs.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { useStudio } from '../studio.svelte';
  import { tabsOf, TYPE_TABS } from '../views';

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const title = $derived(labelIn(studio.node(node)));
  const current = $derived(navigation.tab ?? 'workflow');
  const part = $derived(OTHER_TABS.get(current));
  const tabs = $derived(tabsOf(node, TYPE_TABS, current));
</script>

<svelte:head><title>{title} · Docket studio</title></svelte:head>

<div class="head">
  <h1 class="truncate">{title}</h1>
  <PartTabs label="Parts of the type" {tabs} />
</div>
<div class="content">
  {#if part}<Deferred {part} type={node} />{:else}<WorkflowTab type={node} />{/if}
</div>

<style>
  .head {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    column-gap: var(--space-6);
    padding: var(--space-1) var(--space-4) 0;
    border-bottom: var(--border);
    background: var(--surface);
  }
  h1 {
    font-size: 1.25rem;
  }
  .head :global(nav) {
    border-color: transparent;
  }
  .content {
    position: relative;
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .content > :global(:first-child) {
    flex: 1;
    min-width: 0;
  }
</style>
