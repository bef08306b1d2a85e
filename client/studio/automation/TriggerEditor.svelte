<script lang="ts">
  import { textsAt } from '#shared/draft/read';
  import type { DocumentType } from '#shared/model/app';
  import { aroundChange } from '#shared/publish/check-workflow';
  import NamesSetting from '../controls/NamesSetting.svelte';
  import SwitchSetting from '../controls/SwitchSetting.svelte';
  import ExpressionSetting from '../editors/ExpressionSetting.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { optionsOf } from '../rules/options';
  import RuleTree from '../rules/RuleTree.svelte';
  import { useStudio } from '../studio.svelte';
  import type { Test } from '../test/test.svelte';
  import Heading from './Heading.svelte';
  import RunSettings from './RunSettings.svelte';
  import Start from './Start.svelte';
  import Transactional from './Transactional.svelte';
  import { CHANGES, triggerSummary } from './trigger-summary';

  let { node, type }: { node: string; type: DocumentType | undefined } = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const trigger = $derived(studio.node(node));
  const back = { label: 'All triggers', onclick: () => navigation.select(undefined) };
  let test = $state.raw<Test>();
</script>

<Heading {node} noun="Trigger" {back} canTest bind:test />
<RuleTree
  {node}
  tree={{ place: trigger?.vetoable ? 'vetoable' : 'queued', type }}
  trace={test?.trace}
>
  <Start {node} summary={triggerSummary(trigger, type)}>
    <NamesSetting {node} key="on" label="When a document is" options={CHANGES} />
    {#if textsAt(trigger, 'on').includes('update') || textsAt(trigger, 'fields').length > 0}
      <NamesSetting
        {node}
        key="fields"
        label="Only for a change in"
        help="With none ticked, any change counts."
        options={optionsOf(['status', ...(type?.fields.values() ?? [])])}
      />
    {/if}
    <ExpressionSetting
      {node}
      key="condition"
      label="Condition"
      help="The trigger runs only for a change of which this is true."
      around={aroundChange(type)}
      expected="boolean"
    />
    <SwitchSetting {node} key="active" label="Active" help="While off, it never runs." fallback />
    <SwitchSetting
      {node}
      key="vetoable"
      label="Vetoable"
      help="Runs as part of the change, and can refuse it. Otherwise it is queued, and runs afterwards."
    />
    {#if !trigger?.vetoable || trigger.transactional === false}
      <Transactional {node} />
    {/if}
    <RunSettings {node} />
  </Start>
</RuleTree>
