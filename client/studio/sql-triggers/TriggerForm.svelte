<!-- @component The settings of one SQL trigger, with choices from the live schema. -->
<script lang="ts">
  import type { JsonObject } from '#shared/draft/cells';
  import { objectAt, textAt } from '#shared/draft/read';
  import { translate } from '../../language/translate.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import NamesSetting from '../controls/NamesSetting.svelte';
  import Naming from '../controls/Naming.svelte';
  import { optionsIn } from '../controls/options';
  import SelectSetting from '../controls/SelectSetting.svelte';
  import { useStudio } from '../studio.svelte';
  import LiveSetting from './LiveSetting.svelte';
  import ParameterColumns from './ParameterColumns.svelte';
  import ProcedureSettings from './ProcedureSettings.svelte';
  import ScriptDialog from './ScriptDialog.svelte';
  import { connectionOf, OPERATION_LABELS, readSchema, type Schema } from './triggers';

  /** `hasProcess` leaves out the choice of one, on a process's own page. */
  let { node, hasProcess = false }: { node: string; hasProcess?: boolean } = $props();
  const studio = useStudio();
  const trigger = $derived(studio.node(node));
  const connection = $derived(connectionOf(studio, trigger));
  const process = $derived(objectAt(studio.file, ['processes', textAt(trigger, 'process')]));
  const connections = $derived(optionsIn(studio.file, 'connections'));
  const table = $derived(textAt(trigger, 'table'));
  let schema = $state.raw<Schema>();
  let failure = $state<string>();
  let isReading = $state(false);
  let readings = 0;

  $effect(() => void load());

  async function load(): Promise<void> {
    const reading = (readings += 1);
    try {
      const read = connection && (await readSchemaAround(connection, table));
      if (reading !== readings) return;
      schema = read;
      failure = undefined;
    } catch (error) {
      if (reading !== readings) return;
      schema = undefined;
      failure = (error as Error).message;
    }
  }

  /** The tables are still listed if the chosen one is gone. */
  function readSchemaAround(from: JsonObject, chosen: string): Promise<Schema> {
    return readSchema(from, chosen).catch(() => readSchema(from));
  }
</script>

<Naming {node} />
{#if !hasProcess}
  <SelectSetting
    {node}
    key="process"
    label="Process"
    none="Choose…"
    options={optionsIn(studio.file, 'processes')}
  />
{/if}
<SelectSetting
  {node}
  key="connection"
  label="Connection"
  none="Choose…"
  help={connections.length > 0 ? undefined : 'First add a connection in the sidebar.'}
  options={connections}
/>
{#if failure}
  <Banner tone="amber">
    {translate(failure)}
    {#snippet actions()}<Button onclick={load}>Try again</Button>{/snippet}
  </Banner>
{/if}
<LiveSetting {node} key="table" label="Table" none="Choose…" names={schema?.tables} />
<NamesSetting
  {node}
  key="on"
  label="Operations"
  options={Object.entries(OPERATION_LABELS).map(([value, label]) => ({ value, label }))}
/>
{#if connection?.kind !== 'sqlite' || trigger?.procedure}<ProcedureSettings {node} {schema} />{/if}
{#if process}<ParameterColumns {node} {process} columns={schema?.columns} />{/if}
<Button disabled={studio.faultsAt(node).length > 0} onclick={() => (isReading = true)}>
  Read the SQL
</Button>
{#if isReading}<ScriptDialog {connection} {trigger} onclose={() => (isReading = false)} />{/if}
