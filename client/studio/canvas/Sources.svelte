<!-- @component The statuses that an action starts from, each with its permissions. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Badge from '../../ui/Badge.svelte';
  import Button from '../../ui/Button.svelte';
  import AddSelect from '../controls/AddSelect.svelte';
  import Setting from '../controls/Setting.svelte';
  import Switch from '../controls/Switch.svelte';
  import { useDiagram } from './diagram.svelte';
  import { connect, disconnect } from './edits';
  import { isStartedByUser, type Shape } from './graph';
  import Permissions from './Permissions.svelte';

  let { shape }: { shape: Shape } = $props();
  const diagram = useDiagram();
  const action = $derived(shape.id);
  const sources = $derived(
    [...diagram.graph.connections.values()].filter((it) => it.target === action),
  );
  const others = $derived(
    diagram.statusOptions.filter(({ value }) => sources.every((it) => it.status !== value)),
  );
</script>

{#if !isStartedByUser(shape.kind) && sources.length === 0}
  <div>
    <Switch
      label="Runs in every status"
      checked={shape.isFromAnywhere === true}
      onchange={(isOn) =>
        diagram.studio.edit((draft) => draft.set(action, 'from', isOn ? undefined : {}))}
    />
  </div>
{/if}
<Setting node={action} key="from" label="Starts from">
  {#snippet children(control)}
    <ul>
      {#each sources as connection (connection.id)}
        {const status = $derived(diagram.graph.shapes.get(connection.source))}
        <li class="card">
          <div class="cluster spread">
            <Badge tone={status?.color ?? 'red'}>{status?.label}</Badge>
            <Button
              variant="quiet"
              icon={X}
              aria-label="Disconnect {status?.label}"
              onclick={() => diagram.studio.edit((draft) => disconnect(draft, connection))}
            />
          </div>
          {#if connection.groups}
            <div class="who"><Permissions {connection} label="Who may, in {status?.label}" /></div>
          {/if}
        </li>
      {/each}
    </ul>
    <AddSelect
      {control}
      prompt="Add a status…"
      options={others}
      onadd={(status) =>
        diagram.studio.edit((draft) => connect(draft, { action, role: 'from', status }))}
    />
  {/snippet}
</Setting>

<style>
  li {
    margin-bottom: var(--space-2);
    padding-left: var(--space-3);
  }
  .who {
    padding: 0 var(--space-3) var(--space-3) 0;
  }
</style>
