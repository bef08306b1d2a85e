<!-- @component Who may start an action from one status. -->
<script lang="ts">
  import { ROOT } from '#shared/draft/cells';
  import NamesSetting from '../controls/NamesSetting.svelte';
  import { studioPath } from '../views';
  import { useDiagram } from './diagram.svelte';
  import type { Connection } from './graph';

  let { connection, label }: { connection: Connection; label: string } = $props();
  const diagram = useDiagram();
  const { action, status, groups } = $derived(connection);
  const options = $derived(diagram.groupOptions(action));
  const isBulk = $derived(diagram.graph.shapes.get(action)?.kind === 'bulk');
  const what = $derived(isBulk ? 'user groups' : 'access groups');
  const place = $derived(isBulk ? { page: ROOT } : { page: diagram.type, tab: 'permissions' });
</script>

<div>
  <NamesSetting
    node={action}
    key={['from', status]}
    {label}
    {options}
    empty="There are no {what} yet."
    help={groups?.length ? undefined : `Nobody may, until you tick one of the ${what}.`}
  />
  {#if options.length === 0}<a href={studioPath(place)}>Add {what}</a>{/if}
</div>
