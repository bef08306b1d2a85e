<script lang="ts">
  import { labelIn } from '#shared/draft/read';
  import Tabs from '../../ui/Tabs.svelte';
  import TriggersTab from '../automation/TriggersTab.svelte';
  import WorkflowTab from '../canvas/WorkflowTab.svelte';
  import { useStudioNavigation } from '../navigation';
  import ReportsTab from '../reports/ReportsTab.svelte';
  import { useStudio } from '../studio.svelte';
  import { studioPath, TYPE_TABS } from '../views';
  import PermissionsTab from './access/PermissionsTab.svelte';
  import FieldsTab from './fields/FieldsTab.svelte';
  import SettingsTab from './SettingsTab.svelte';

  const CONTENTS = new Map(
    Object.entries({
      fields: FieldsTab,
      permissions: PermissionsTab,
      triggers: TriggersTab,
      reports: ReportsTab,
      settings: SettingsTab,
    }),
  );

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const title = $derived(labelIn(studio.node(node)));
  const current = $derived(navigation.tab ?? 'workflow');
  const Content = $derived(CONTENTS.get(current) ?? WorkflowTab);
  const tabs = $derived(
    Object.entries(TYPE_TABS).map(([tab, label]) => ({
      label,
      href: studioPath({ page: node, tab }),
      current: tab === current,
    })),
  );

  /** On a phone the tabs scroll sideways. */
  function showCurrent(head: HTMLElement): void {
    void current;
    head.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }
</script>

<svelte:head><title>{title} · Docket studio</title></svelte:head>

<div class="head" {@attach showCurrent}>
  <h1 class="truncate">{title}</h1>
  <Tabs label="Parts of the type" {tabs} />
</div>
<div class="content"><Content type={node} /></div>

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
    flex-wrap: nowrap;
    padding-bottom: 1px;
    overflow-x: auto;
    border: 0;
    white-space: nowrap;
  }
  .head :global(a) {
    flex: none;
    outline-offset: -3px;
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
