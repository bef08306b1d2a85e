<!-- @component The statuses and actions of a type, and the lines between them. -->
<script lang="ts">
  import Workflow from '@lucide/svelte/icons/workflow';
  import { Background, ConnectionMode, SvelteFlow } from '@xyflow/svelte';
  import { untrack } from 'svelte';
  import Empty from '../../ui/Empty.svelte';
  import { useDiagram } from './diagram.svelte';
  import './canvas.css';
  import ConnectionEdge from './ConnectionEdge.svelte';
  import Cursors from './Cursors.svelte';
  import { GRID } from './geometry';
  import Palette from './Palette.svelte';
  import ShapeNode from './ShapeNode.svelte';
  import { Surface } from './surface.svelte';
  import Tools from './Tools.svelte';
  import { FIT, ZOOM } from './view';

  /** A larger workflow opens at its start, and draws only what is in sight. */
  const MAX_SHOWN_WHOLE = 60;

  const KEYS =
    'Enter opens it. Space selects it: the arrow keys then move it, and Delete removes it.';

  const diagram = useDiagram();
  const surface = new Surface(diagram);
  const isLarge = $derived(diagram.graph.shapes.size > MAX_SHOWN_WHOLE);
  const opening = untrack(() => [...diagram.graph.shapes.values()]);
</script>

<div class="canvas">
  <Palette disabled={diagram.isLocked} onadd={surface.add} />
  <div class="surface" bind:this={surface.element} {@attach surface.pinching}>
    <SvelteFlow
      bind:nodes={surface.nodes}
      bind:edges={surface.edges}
      aria-label="Workflow canvas"
      tabindex={-1}
      nodeTypes={{ shape: ShapeNode }}
      edgeTypes={{ connection: ConnectionEdge }}
      initialViewport={diagram.viewport}
      fitView={opening.length > 0 && !diagram.viewport}
      fitViewOptions={{ ...FIT, nodes: isLarge ? opening.slice(0, 1) : undefined }}
      minZoom={ZOOM.least}
      maxZoom={ZOOM.most}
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
      onbeforeconnect={surface.onbeforeconnect}
      onconnectend={surface.onconnectend}
      onkeydown={surface.onkeydown}
      onkeyup={({ key }) => key.startsWith('Arrow') && surface.storePositions()}
      onnodedragstop={surface.storePositions}
      onnodeclick={({ node, event }) => surface.pick(node.id, event)}
      onedgeclick={({ edge, event }) => surface.pick(edge.id, event)}
      onpaneclick={() => diagram.navigation.select(undefined)}
    >
      <Background gap={GRID * 3} size={2} />
      {#if surface.element}<Cursors surface={surface.element} />{/if}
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
    {#if surface.nodes.length === 0}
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
