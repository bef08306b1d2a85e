<script lang="ts">
  import Play from '@lucide/svelte/icons/play';
  import { nameIn, objectAt } from '#shared/draft/read';
  import Button from '../../ui/Button.svelte';
  import SwitchSetting from '../controls/SwitchSetting.svelte';
  import TextSetting from '../controls/TextSetting.svelte';
  import { kindOf, KINDS } from '../editors/schedule-kinds';
  import ScheduleSetting from '../editors/ScheduleSetting.svelte';
  import RuleTree from '../rules/RuleTree.svelte';
  import { useStudio } from '../studio.svelte';
  import Heading from './Heading.svelte';
  import ParametersSetting from './ParametersSetting.svelte';
  import RunDialog from './RunDialog.svelte';
  import RunningSettings from './RunningSettings.svelte';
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
    <RunningSettings {node} usually="No one in particular" />
  </Start>
</RuleTree>
{#if isStarting && published}<RunDialog
    process={published}
    onclose={() => (isStarting = false)}
  />{/if}
