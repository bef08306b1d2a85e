<!-- @component
  The whole workflow in small, and the part of it that is in sight. Svelte Flow's own minimap goes
  over every shape in each frame of a drag. This is one path, which changes on the drop.
-->
<script lang="ts">
  import { getViewportForBounds, useSvelteFlow, useSvelteFlowStore } from '@xyflow/svelte';
  import { useDiagram } from './diagram.svelte';
  import { clamped, HEIGHT, WIDTH } from './geometry';

  const SIZE = { width: 132, height: 96 };

  const diagram = useDiagram();
  const flow = useSvelteFlow();
  const store = $derived(useSvelteFlowStore());
  const positions = $derived([...diagram.positions.values()]);
  const map = $derived.by(() => {
    const [xs, ys] = [positions.map(({ x }) => x), positions.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    const [width, height] = [Math.max(...xs) + WIDTH - x, Math.max(...ys) + HEIGHT - y];
    return getViewportForBounds({ x, y, width, height }, SIZE.width, SIZE.height, 0, 0.15, '8px');
  });
  const shapes = $derived(
    positions.map(({ x, y }) => `M${x} ${y}h${WIDTH}v${HEIGHT}H${x}z`).join(''),
  );
  const { x, y, zoom } = $derived(store.viewport);

  type MapEvent = PointerEvent & { currentTarget: Element };

  function press(event: MapEvent): void {
    if (event.button !== 0 || !event.isPrimary) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    pan(event);
  }

  /** Only for a drag that began here: a shape or a line may be on its way across. */
  function pan(event: MapEvent): void {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const across = clamped(event.x - left, 0, SIZE.width) - map.x;
    const down = clamped(event.y - top, 0, SIZE.height) - map.y;
    void flow.setCenter(across / map.zoom, down / map.zoom, { zoom });
  }
</script>

<svg
  class="card"
  role="img"
  aria-label="Minimap"
  {...SIZE}
  onpointerdown={press}
  onpointermove={pan}
>
  <g transform="translate({map.x} {map.y}) scale({map.zoom})">
    <rect x={-x / zoom} y={-y / zoom} width={store.width / zoom} height={store.height / zoom} />
    <path d={shapes} />
  </g>
</svg>

<style>
  svg {
    display: block;
    cursor: pointer;
    touch-action: none;
  }
  rect {
    fill: var(--accent-wash);
    stroke: var(--accent);
    vector-effect: non-scaling-stroke;
  }
  path {
    fill: var(--edge);
    stroke: var(--edge);
    vector-effect: non-scaling-stroke;
  }
  @container canvas (width < 28rem) {
    svg {
      display: none;
    }
  }
</style>
