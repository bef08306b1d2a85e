<!-- @component Shows colleagues' pointers on the canvas, and shares this admin's. -->
<script lang="ts">
  import MousePointer from '@lucide/svelte/icons/mouse-pointer-2';
  import { useSvelteFlow, useViewport, ViewportPortal } from '@xyflow/svelte';
  import { on } from 'svelte/events';
  import { useDiagram } from './diagram.svelte';
  import type { Point } from './geometry';

  const SHARE_EVERY_MS = 60;

  let { surface }: { surface: HTMLElement } = $props();
  const diagram = useDiagram();
  const flow = useSvelteFlow();
  const viewport = useViewport();
  const { presence } = diagram.studio;

  $effect(() => {
    let latest: Point | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const share = (): void => {
      clearTimeout(timer);
      timer = undefined;
      presence.share({
        pointer: latest && flow.screenToFlowPosition(latest, { snapToGrid: false }),
      });
    };
    const leave = (): void => {
      latest = undefined;
      share();
    };
    const stops = [
      on(surface, 'pointermove', ({ clientX, clientY }) => {
        latest = { x: clientX, y: clientY };
        timer ??= setTimeout(share, SHARE_EVERY_MS);
      }),
      on(surface, 'pointerleave', leave),
      leave,
    ];
    return () => stops.forEach((stop) => stop());
  });
</script>

<ViewportPortal target="front">
  {#each presence.others as { client, user, page, pointer } (client)}
    {#if page === diagram.type && pointer}
      <div
        role="img"
        aria-label="Pointer of {user.name}"
        style:translate="{pointer.x}px {pointer.y}px"
        style:scale={1 / viewport.current.zoom}
        style:--peer={user.color}
      >
        <MousePointer size={22} color="#fff" fill={user.color} strokeWidth={1.5} />
        <span class="small">{user.name}</span>
      </div>
    {/if}
  {/each}
</ViewportPortal>

<style>
  div {
    position: absolute;
    z-index: 2000;
    top: -3px;
    left: -3px;
    transform-origin: 3px 3px;
    transition: translate 80ms linear;
  }
  span {
    position: absolute;
    top: 1.1rem;
    left: 1rem;
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    background: var(--peer);
    color: #fff;
    font-weight: 650;
    white-space: nowrap;
  }
</style>
