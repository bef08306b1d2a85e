<script lang="ts">
  import DatabaseZap from '@lucide/svelte/icons/database-zap';
  import Play from '@lucide/svelte/icons/play';
  import { labelIn, nameIn, objectAt, textsAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import RunNowDialog from '../../admin/runs/RunNowDialog.svelte';
  import Button from '../../ui/Button.svelte';
  import SwitchSetting from '../controls/SwitchSetting.svelte';
  import TextSetting from '../controls/TextSetting.svelte';
  import { kindOf, KINDS } from '../editors/schedule-kinds';
  import ScheduleSetting from '../editors/ScheduleSetting.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import RuleTree from '../rules/RuleTree.svelte';
  import { triggersOf } from '../sql-triggers/triggers';
  import TriggersPane from '../sql-triggers/TriggersPane.svelte';
  import { useStudio } from '../studio.svelte';
  import type { Test } from '../test/test.svelte';
  import { SQL_TRIGGERS_PAGE } from '../views';
  import Heading from './Heading.svelte';
  import ParametersSetting from './ParametersSetting.svelte';
  import RunSettings from './RunSettings.svelte';
  import Start from './Start.svelte';
  import Transactional from './Transactional.svelte';

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const process = $derived(studio.node(node));
  const published = $derived(objectAt(studio.published.file, ['processes', nameIn(process)]));
  const schedule = $derived(KINDS[kindOf(process?.schedule)]?.label.toLowerCase());
  const isScheduled = $derived(schedule && process?.active !== false);
  const navigation = useStudioNavigation();
  const triggers = $derived(triggersOf(studio, nameIn(process)).map(idOf));
  const hasPane = $derived([SQL_TRIGGERS_PAGE, ...triggers].includes(navigation.selected ?? ''));
  const starter = $derived(
    triggers.length > 0 ? 'Started by a SQL trigger' : 'Started by hand or by a rule',
  );
  let isStarting = $state(false);
  let test = $state.raw<Test>();
</script>

<Heading {node} noun="Process" canTest bind:test>
  <Button
    icon={DatabaseZap}
    aria-expanded={hasPane}
    onclick={() => navigation.select(hasPane ? undefined : SQL_TRIGGERS_PAGE)}
  >
    SQL triggers
  </Button>
  {#if published}<Button icon={Play} onclick={() => (isStarting = true)}>Run now</Button>{/if}
</Heading>
<div class="designer">
  <RuleTree {node} tree={{ place: 'process' }} trace={test?.trace}>
    <Start {node} summary={isScheduled ? `Runs ${schedule}` : starter}>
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
      <Transactional {node} />
      <RunSettings {node} />
    </Start>
  </RuleTree>
  {#if hasPane}<TriggersPane process={nameIn(process)} />{/if}
</div>
{#if isStarting && published}
  <RunNowDialog
    process={{
      name: nameIn(published),
      label: labelIn(published),
      parameters: textsAt(published, 'parameters'),
    }}
    onclose={() => (isStarting = false)}
  />
{/if}

<style>
  .designer {
    --pane-width: 28rem;
    display: flex;
    flex: 1;
    min-height: 0;
  }
</style>
