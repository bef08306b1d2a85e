<script lang="ts">
  import { untrack } from 'svelte';
  import Heading from '../automation/Heading.svelte';
  import ParametersSetting from '../automation/ParametersSetting.svelte';
  import RunSettings from '../automation/RunSettings.svelte';
  import NumberSetting from '../controls/NumberSetting.svelte';
  import PartTabs from '../controls/PartTabs.svelte';
  import SwitchSetting from '../controls/SwitchSetting.svelte';
  import TextsSetting from '../controls/TextsSetting.svelte';
  import ScheduleSetting from '../editors/ScheduleSetting.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { useStudio } from '../studio.svelte';
  import { SOURCE_TABS, tabsOf } from '../views';
  import ConnectorTab from './ConnectorTab.svelte';
  import CrawlsTab from './CrawlsTab.svelte';
  import PipelinesSetting from './PipelinesSetting.svelte';

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const opening = untrack(() => (studio.isPublished(node) ? 'crawls' : 'connector'));
  const current = $derived(navigation.tab ?? opening);
  const tabs = $derived(tabsOf(node, SOURCE_TABS, current));
</script>

<Heading {node} noun="Source" canTest />
<div class="scroller">
  <div class="sheet stack">
    <PartTabs label="Parts of the source" {tabs} />
    {#if current === 'crawls'}
      <CrawlsTab {node} />
    {:else if current === 'pipelines'}
      <div class="card padded stack">
        <PipelinesSetting {node} />
        <SwitchSetting
          {node}
          key="identities"
          label="Identity crawl"
          help="Its items are people. They go to onIdentity, which can create and update users."
        />
      </div>
    {:else if current === 'schedule'}
      <div class="card padded stack">
        <ScheduleSetting {node} />
        {#if studio.node(node)?.schedule}
          <SwitchSetting
            {node}
            key="active"
            label="Active"
            help="Whether its schedule runs."
            fallback
          />
        {:else}
          <p class="soft">Without a schedule, it is crawled only when someone asks.</p>
        {/if}
      </div>
    {:else if current === 'settings'}
      <div class="card padded stack">
        <NumberSetting
          {node}
          key="deletionLimit"
          label="Deletion limit"
          help="A crawl that would delete more than this percentage of the items waits for an admin."
          fallback={50}
        />
        <TextsSetting
          {node}
          key="ignoreChanges"
          label="Ignore changes to"
          help="An item in which only these values differ, such as the time of an export, counts as unchanged."
          what="value name"
        />
        <ParametersSetting
          {node}
          help="A crawl by hand may be given these, as variables. Such a crawl deletes nothing."
        />
        <RunSettings {node} />
      </div>
    {:else}
      <ConnectorTab {node} />
    {/if}
  </div>
</div>

<style>
  .scroller {
    flex: 1;
    min-height: 0;
    padding: var(--space-2) var(--space-4) var(--space-6);
    overflow-y: auto;
  }
  .sheet {
    max-width: 56rem;
    margin: auto;
  }
</style>
