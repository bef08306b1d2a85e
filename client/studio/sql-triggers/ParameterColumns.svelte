<!-- @component Which column fills each parameter of a SQL trigger's process. -->
<script lang="ts">
  import type { JsonObject } from '#shared/draft/cells';
  import { textsAt, valueAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import { isRecord } from '#shared/model/document';
  import type { Column } from '#shared/model/sql-trigger';
  import Labelled from '../../ui/Labelled.svelte';
  import AddSelect from '../controls/AddSelect.svelte';
  import Group from '../controls/Group.svelte';
  import { useStudio } from '../studio.svelte';
  import LiveSetting from './LiveSetting.svelte';
  import { parameterFor } from './parameter-name';

  const FACTS = [
    { value: '$operation', label: 'The operation' },
    { value: '$table', label: 'The name of the table' },
    { value: '$key', label: 'The key of the row' },
  ];

  interface Props {
    node: string;
    process: JsonObject;
    columns: readonly Column[] | undefined;
  }

  let { node, process, columns }: Props = $props();
  const studio = useStudio();
  const known = $derived(textsAt(process, 'parameters'));
  const given = $derived(valueAt(studio.node(node), 'parameters'));
  const mapped = $derived(isRecord(given) ? given : {});
  const names = $derived(columns?.map(({ name }) => name));
  const unused = $derived(names?.filter((name) => !Object.values(mapped).includes(name)) ?? []);

  function pass(column: string): void {
    const name = parameterFor(column, known, Object.keys(mapped));
    studio.draft.transact(() => {
      if (!known.includes(name)) studio.draft.set(idOf(process), 'parameters', [...known, name]);
      studio.draft.set(node, ['parameters', name], column);
    });
  }
</script>

<Group label="Parameters" help={names?.length ? undefined : 'Choose a table to pass its columns.'}>
  {#each new Set([...known, ...Object.keys(mapped)]) as name (name)}
    <LiveSetting {node} {names} key={['parameters', name]} label={name} none="Empty" more={FACTS} />
  {/each}
  {#if unused.length > 0}
    <Labelled label="Pass a column" help="The process gets a parameter of that name.">
      {#snippet children(control)}
        <AddSelect
          {control}
          prompt="Choose…"
          options={unused.map((value) => ({ value, label: value }))}
          onadd={pass}
        />
      {/snippet}
    </Labelled>
  {/if}
</Group>
