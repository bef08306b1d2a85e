<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { labelIn, nameIn, objectAt, textsAt } from '#shared/draft/read';
  import RunNowDialog from '../../admin/runs/RunNowDialog.svelte';
  import Button from '../../ui/Button.svelte';
  import SwitchSetting from '../controls/SwitchSetting.svelte';
  import TextSetting from '../controls/TextSetting.svelte';
  import { kindOf, KINDS } from '../editors/schedule-kinds';
  import ScheduleSetting from '../editors/ScheduleSetting.svelte';
  import RuleTree from '../rules/RuleTree.svelte';
  import { useStudio } from '../studio.svelte';
  import Heading from './Heading.svelte';
  import ParametersSetting from './ParametersSetting.svelte';
  import RunSettings from './RunSettings.svelte';
  import Start from './Start.svelte';

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const process = $derived(studio.node(node));
  const published = $derived(objectAt(studio.published.file, ['processes', nameIn(process)]));
  const schedule = $derived(KINDS[kindOf(process?.schedule)]?.label.toLowerCase());
  const isScheduled = $derived(schedule && process?.active !== false);
  let isStarting = $state(false);
</script>

<Heading {node} noun="Process" canTest>
  {#if published}<Button icon={Play} onclick={() => (isStarting = true)}>Run now</Button>{/if}
</Heading>
<RuleTree {node} tree={{ place: 'process' }}>
  <Start {node} summary={isScheduled ? `Runs ${schedule}` : 'Started by hand or by a rule'}>
    <TextSetting {node} key="description" label="Description" />
    <ParametersSetting {node} help="Its rules read these as variables." />
    <ScheduleSetting {node} />
    {#if schedule}
      <SwitchSetting
        {node}
        key="active"
        label="Active"
        help="Whether its schedule runs."
        fallback
      />
    {/if}
    <SwitchSetting
      {node}
      key="transactional"
      label="Transactional"
      help="If a rule fails, what earlier rules wrote is undone."
      fallback
    />
    <RunSettings {node} />
  </Start>
</RuleTree>
{#if isStarting && published}<RunNowDialog
    process={{
      name: nameIn(published),
      label: labelIn(published),
      parameters: textsAt(published, 'parameters'),
    }}
    onclose={() => (isStarting = false)}
  />{/if}
