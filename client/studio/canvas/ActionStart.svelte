<!-- @component What sets an action off, and on which documents. -->
<script lang="ts">
  import { nameIn } from '#shared/draft/read';
  import { filterSurroundings } from '#shared/publish/check-workflow';
  import type { ActionKind } from '#shared/rules/rule';
  import SwitchSetting from '../controls/SwitchSetting.svelte';
  import TextSetting from '../controls/TextSetting.svelte';
  import FilterSetting from '../editors/FilterSetting.svelte';
  import ScheduleSetting from '../editors/ScheduleSetting.svelte';
  import { useDiagram } from './diagram.svelte';
  import { hasKey } from './edits';

  let { node, kind }: { node: string; kind: ActionKind } = $props();
  const diagram = useDiagram();
  const type = $derived(nameIn(diagram.node));
</script>

{#if hasKey(kind, 'active')}
  <SwitchSetting {node} key="active" label="Active" help="While off, it never runs." fallback />
{/if}
{#if hasKey(kind, 'hidden')}
  <SwitchSetting
    {node}
    key="hidden"
    label="Hidden"
    help="No screen has a button for it. Run Action and REST can still start it."
  />
{/if}
{#if hasKey(kind, 'schedule')}<ScheduleSetting {node} {type} />{/if}
{#if hasKey(kind, 'eventType')}
  <TextSetting
    {node}
    key="eventType"
    label="Event type"
    help="The type that a webhook or a rule gives the event."
  />
{/if}
{#if hasKey(kind, 'filter')}
  <FilterSetting {node} key="filter" label="Filter" {type} around={filterSurroundings(kind)} />
{/if}
