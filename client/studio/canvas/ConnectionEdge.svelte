<!-- @component A line on the canvas, with the button for who may take it. -->
<script lang="ts">
  import Users from '@lucide/svelte/icons/users';
  import UserX from '@lucide/svelte/icons/user-x';
  import { BaseEdge, EdgeLabel, type EdgeProps } from '@xyflow/svelte';
  import { useDiagram } from './diagram.svelte';
  import { describe, type FlowEdge } from './flow';
  import { WIDTH } from './geometry';
  import { route } from './route';
  import { focusPane } from './view';

  let { id, data, selected, ...ends }: EdgeProps<FlowEdge> = $props();
  const diagram = useDiagram();
  const connection = $derived(data?.connection);
  const isError = $derived(connection?.role === 'errorStatus');
  const light = $derived(diagram.path.get(id));
  const { path, middle } = $derived(
    route(
      { x: ends.sourceX - WIDTH / 2, y: ends.sourceY },
      { x: ends.targetX - WIDTH / 2, y: ends.targetY },
      diagram.positions.values(),
      isError,
    ),
  );
  const names = $derived.by(() => {
    const options = connection?.groups ? diagram.groupOptions(connection.action) : [];
    const labelOf = (name: string): string =>
      options.find((it) => it.value === name)?.label ?? name;
    return connection?.groups?.map(labelOf).join(', ');
  });

  /** A key's click has no count. */
  function open({ detail }: MouseEvent): void {
    diagram.navigation.select(id);
    if (detail === 0) void focusPane();
  }
</script>

<g
  class={{ selected, error: isError, loose: connection?.isLoose }}
  data-light={light}
  style:--peer={diagram.studio.presence.at(id)[0]?.user.color}
>
  <BaseEdge {path} markerEnd="url(#arrow)" interactionWidth={24} />
</g>
{#if connection?.groups}
  <EdgeLabel {...middle} transparent>
    <button
      type="button"
      class={['nopan', { selected, nobody: !names }]}
      aria-label="Who may go from {describe(diagram.graph, connection)}: {names || 'Nobody'}"
      title={names}
      onclick={open}
    >
      {#if names}<Users size={14} />{:else}<UserX size={14} />{/if}
      <span class="truncate">{names || 'Nobody'}</span>
    </button>
  </EdgeLabel>
{:else if isError}
  <EdgeLabel {...middle} transparent>
    <span class="note">On error</span>
  </EdgeLabel>
{/if}

<style>
  g {
    --xy-edge-stroke: var(--peer, var(--edge));
    --xy-edge-stroke-width: 2;
  }
  .error,
  .loose {
    --xy-edge-stroke: var(--red);
    stroke-dasharray: 7 5;
  }
  .loose {
    stroke-dasharray: 2 5;
  }
  g.selected {
    --xy-edge-stroke-width: 3;
  }
  [data-light] {
    --xy-edge-stroke: var(--light);
    --xy-edge-stroke-width: 4;
    stroke-dasharray: 12 4;
    animation: flow 0.6s linear 5;
  }
  @keyframes flow {
    to {
      stroke-dashoffset: -16;
    }
  }
  button,
  .note {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    max-width: 9rem;
    padding: 0.15rem var(--space-2);
    border-radius: 1rem;
    background: var(--paper);
    font-size: 0.8125rem;
    font-weight: 650;
  }
  .note {
    color: var(--red);
  }
  button {
    position: relative;
    border: 1px solid var(--edge);
    background: var(--surface);
  }
  /* Large enough for a finger. */
  button::before {
    position: absolute;
    inset: -0.6rem 0;
    content: '';
  }
  .nobody {
    border-color: var(--amber);
    background: var(--amber-wash);
    color: var(--amber);
  }
  button.selected {
    box-shadow: 0 0 0 3px var(--focus);
  }
</style>
