<!-- @component The statuses and actions of a type, and the lines between them. -->
<script lang="ts">
  import Workflow from '@lucide/svelte/icons/workflow';
  import {
    Background,
    ConnectionMode,
    SvelteFlow,
    useSvelteFlow,
    type OnBeforeConnect,
    type OnConnectEnd,
  } from '@xyflow/svelte';
  import { tick, untrack } from 'svelte';
  import Empty from '../../ui/Empty.svelte';
  import { useDiagram } from './diagram.svelte';
  import './canvas.css';
  import ConnectionEdge from './ConnectionEdge.svelte';
  import Cursors from './Cursors.svelte';
  import type { Piece } from './edits';
  import { edgesOf, ERROR_HANDLE, nodesOf, withSelection } from './flow';
  import type { FlowEdge, FlowNode } from './flow';
  import { around, GRID, shifted, type Point } from './geometry';
  import { freeSpot, ROW } from './layout';
  import Palette from './Palette.svelte';
  import ShapeNode from './ShapeNode.svelte';
  import Tools from './Tools.svelte';
  import { bringIntoView, FIT, focusPane } from './view';

  /** A larger workflow opens at its start, and draws only what is in sight. */
  const MOST_SHOWN_WHOLE = 60;

  const KEYS =
    'Enter opens it. Space selects it: the arrow keys then move it, and Delete removes it.';

  const diagram = useDiagram();
  const { navigation } = diagram;
  const flow = useSvelteFlow();
  const isLarge = $derived(diagram.graph.shapes.size > MOST_SHOWN_WHOLE);
  const opening = untrack(() => [...diagram.graph.shapes.values()]);
  let surface = $state<HTMLElement>();
  let nodes = $state.raw<FlowNode[]>([]);
  let edges = $state.raw<FlowEdge[]>([]);

  $effect.pre(() => {
    const { graph, positions } = diagram;
    untrack(() => {
      nodes = nodesOf(graph, positions, nodes);
      edges = edgesOf(graph, edges);
    });
  });

  $effect.pre(() => {
    const { selected } = navigation;
    if (selected !== diagram.added) diagram.added = undefined;
    untrack(() => {
      nodes = withSelection(nodes, selected);
      edges = withSelection(edges, selected);
    });
    void tick().then(showSelected);
  });

  $effect(() => {
    if (!diagram.isTesting || !diagram.test?.played) return;
    untrack(
      () => void flow.fitView({ ...FIT, nodes: nodes.filter(({ id }) => diagram.path.has(id)) }),
    );
  });

  function showSelected(): void {
    const position = diagram.positions.get(navigation.selected ?? '');
    if (position && surface) bringIntoView(flow, surface, position);
  }

  function add(piece: Piece, at?: Point): void {
    if (!surface) return;
    if (at) {
      const isOnCanvas = surface.contains(document.elementFromPoint(at.x, at.y));
      if (isOnCanvas) diagram.add(piece, around(flow.screenToFlowPosition(at)));
      return;
    }
    const { x, y, width } = surface.getBoundingClientRect();
    const selected = navigation.selected ?? '';
    const last = diagram.positions.get(selected);
    const top = around(flow.screenToFlowPosition({ x: x + width / 3, y: y + ROW / 2 }));
    // Two statuses leave a row for the action that will lead from one to the other.
    const isAfterStatus = diagram.graph.shapes.get(selected)?.kind === 'status';
    const gap = piece === 'status' && isAfterStatus ? 2 * ROW : ROW;
    diagram.add(piece, freeSpot(last ? shifted(last, 0, gap) : top, diagram.positions));
  }

  function storePositions(): void {
    const moved = nodes.filter(({ id, position }) => position !== diagram.positions.get(id));
    if (moved.length > 0) diagram.move(new Map(moved.map(({ id, position }) => [id, position])));
  }

  /** The draft gets the connection, and the canvas then gets it from there. */
  const onbeforeconnect: OnBeforeConnect<FlowEdge> = ({ source, target, sourceHandle }) => {
    diagram.draw(source, target, sourceHandle === ERROR_HANDLE);
    return false;
  };

  /** A line may end anywhere on a shape, not only on a handle. */
  const onconnectend: OnConnectEnd = (event, { isValid, fromHandle }) => {
    const end = 'changedTouches' in event ? event.changedTouches[0] : event;
    const target = end && shapeIdOf(document.elementFromPoint(end.clientX, end.clientY));
    if (isValid || !target || !fromHandle) return;
    diagram.draw(fromHandle.nodeId, target, fromHandle.id === ERROR_HANDLE);
  };

  function shapeIdOf(element: Element | null): string | undefined {
    return element?.closest<HTMLElement>('.svelte-flow__node')?.dataset.id;
  }

  function onkeydown(event: KeyboardEvent): void {
    const { key, target } = event;
    if (target instanceof HTMLInputElement) return;
    const focused = shapeIdOf(target as Element);
    const selected = [...nodes, ...edges].filter((it) => it.selected).map(({ id }) => id);
    if (key === 'Escape') navigation.select(undefined);
    if (focused && (key === 'Enter' || key === ' ')) navigation.select(focused);
    if (focused && key === 'Enter') {
      // Or the same press would go on to work whatever gets the focus.
      event.preventDefault();
      void focusPane();
    }
    if ((key === 'Delete' || key === 'Backspace') && !diagram.isLocked) diagram.remove(selected);
  }

  function pick(id: string, { ctrlKey, metaKey }: MouseEvent | TouchEvent): void {
    if (!ctrlKey && !metaKey) navigation.select(id);
  }
</script>

<div class="canvas">
  <Palette disabled={diagram.isLocked} onadd={add} />
  <div class="surface" bind:this={surface}>
    <SvelteFlow
      bind:nodes
      bind:edges
      aria-label="Workflow canvas"
      tabindex={-1}
      nodeTypes={{ shape: ShapeNode }}
      edgeTypes={{ connection: ConnectionEdge }}
      initialViewport={diagram.viewport}
      fitView={opening.length > 0 && !diagram.viewport}
      fitViewOptions={{ ...FIT, nodes: isLarge ? opening.slice(0, 1) : undefined }}
      minZoom={0.02}
      maxZoom={2}
      snapGrid={[GRID, GRID]}
      connectionMode={ConnectionMode.Loose}
      onlyRenderVisibleElements={isLarge}
      nodesDraggable={!diagram.isLocked}
      nodesConnectable={!diagram.isLocked}
      nodeDragThreshold={4}
      selectNodesOnDrag={false}
      zoomOnDoubleClick={false}
      edgesFocusable={false}
      elevateEdgesOnSelect={false}
      ariaLabelConfig={{ 'node.a11yDescription.default': KEYS }}
      deleteKey={null}
      panActivationKey={null}
      onmoveend={(_event, viewport) => (diagram.viewport = viewport)}
      {onbeforeconnect}
      {onconnectend}
      {onkeydown}
      onkeyup={({ key }) => key.startsWith('Arrow') && storePositions()}
      onnodedragstop={storePositions}
      onnodeclick={({ node, event }) => pick(node.id, event)}
      onedgeclick={({ edge, event }) => pick(edge.id, event)}
      onpaneclick={() => navigation.select(undefined)}
    >
      <Background gap={GRID * 3} size={2} />
      {#if surface}<Cursors {surface} />{/if}
      <Tools />
    </SvelteFlow>
    <svg aria-hidden="true" width="0" height="0">
      <marker
        id="arrow"
        viewBox="0 0 12 12"
        refX="11"
        refY="6"
        markerWidth="12"
        markerHeight="12"
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 0 12 6 0 12z" fill="context-stroke" />
      </marker>
    </svg>
    {#if nodes.length === 0}
      <div class="hint">
        <Empty
          icon={Workflow}
          title="Start with a status"
          text="Drag a status here for each stage of the work. Then draw a line from one to the next, to make the action that moves a document on."
        />
      </div>
    {/if}
  </div>
</div>

<style>
  .canvas {
    display: flex;
    flex: 1;
    min-width: 0;
  }
  .surface {
    position: relative;
    flex: 1;
    min-width: 0;
    min-height: 0;
    container: canvas / size;
    isolation: isolate;
  }
  svg,
  .hint {
    position: absolute;
  }
  .hint {
    inset: 20% 0 auto;
    pointer-events: none;
  }
  @media (max-width: 36rem) {
    .canvas {
      flex-direction: column;
    }
    /* The pane leaves little enough of the canvas as it is. */
    .canvas:not(:last-child) > :global(.palette) {
      display: none;
    }
  }
</style>
