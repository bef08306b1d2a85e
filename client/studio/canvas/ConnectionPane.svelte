<script lang="ts">
  import Banner from '../../ui/Banner.svelte';
  import { useDiagram } from './diagram.svelte';
  import { describe } from './flow';
  import type { Connection, Role } from './graph';
  import ItemPane from './ItemPane.svelte';
  import Permissions from './Permissions.svelte';

  const MEANINGS: Record<Role, string> = {
    from: 'Docket runs this action by itself, so it needs no permissions.',
    to: 'The document moves here when the action succeeds.',
    errorStatus: 'The document moves here when one of the action’s rules fails.',
  };

  let { connection }: { connection: Connection } = $props();
  const diagram = useDiagram();
</script>

<ItemPane id={connection.id} title="Connection">
  <h3>{describe(diagram.graph, connection)}</h3>
  {#if connection.isLoose}
    <Banner tone="red">Its status has been deleted. Delete the connection too.</Banner>
  {:else if connection.groups}
    <Permissions {connection} label="Who may" />
  {:else}
    <p class="soft">{MEANINGS[connection.role]}</p>
  {/if}
</ItemPane>
