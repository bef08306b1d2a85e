<script lang="ts">
  import { textAt } from '#shared/draft/read';
  import { PROCEDURE_SETTINGS } from '#shared/model/sql-trigger';
  import TextSetting from '../controls/TextSetting.svelte';
  import { useStudio } from '../studio.svelte';
  import LiveSetting from './LiveSetting.svelte';
  import type { Schema } from './triggers';

  let { node, schema }: { node: string; schema: Schema | undefined } = $props();
  const studio = useStudio();
  const trigger = $derived(studio.node(node));
  const procedure = $derived(schema?.procedures.find(({ name }) => name === trigger?.procedure));
  const names = $derived(procedure?.arguments);
  // What is left over from a procedure stays in sight until it is cleared.
  const isUsed = $derived(['procedure', ...PROCEDURE_SETTINGS].some((key) => textAt(trigger, key)));
</script>

<LiveSetting
  {node}
  key="procedure"
  label="Procedure"
  none="None: use a native trigger"
  help="For a system that calls a procedure after each transaction, and allows no triggers."
  names={schema?.procedures.map(({ name }) => name)}
/>
{#if isUsed}
  <TextSetting
    {node}
    key="objectType"
    label="Object type"
    help="What the procedure is given for this table."
    placeholder={textAt(trigger, 'table')}
  />
  <LiveSetting {node} {names} key="objectArgument" label="Object argument" none="The first" />
  <LiveSetting
    {node}
    {names}
    key="operationArgument"
    label="Operation argument"
    none="The second"
  />
  <LiveSetting {node} {names} key="keyArgument" label="Key argument" none="The last" />
  <LiveSetting
    {node}
    key="keyColumn"
    label="Key column"
    none="The primary key"
    names={schema?.columns.map(({ name }) => name)}
  />
{/if}
