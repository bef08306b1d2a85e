import type { FitViewOptions, useSvelteFlow } from '@xyflow/svelte';
import { tick } from 'svelte';
import { around, HEIGHT, shifted, WIDTH, type Point } from './geometry';
import { ROW } from './layout';

export type Flow = ReturnType<typeof useSvelteFlow>;

export const ZOOM = { least: 0.02, most: 2 };

export const FIT: FitViewOptions = {
  maxZoom: 1,
  padding: { x: '32px', top: '80px', bottom: '80px' },
};

const MARGIN = 24;
const MINIMAP_HEIGHT = 104;

/** Pans no further than it takes to show the shape at `position`. */
export function bringIntoView(flow: Flow, surface: HTMLElement, position: Point): void {
  const { left, right, top, bottom } = surface.getBoundingClientRect();
  // On a narrow screen the pane is a sheet that lies over the canvas.
  const pane = document.querySelector('.pane')?.getBoundingClientRect();
  const floor = pane && pane.left <= left ? Math.min(pane.top, bottom) : bottom - MINIMAP_HEIGHT;
  const start = flow.flowToScreenPosition(position);
  const end = flow.flowToScreenPosition(shifted(position, WIDTH, HEIGHT));
  const x = Math.max(left + MARGIN - start.x, Math.min(right - MARGIN - end.x, 0));
  const y = Math.max(top + MARGIN - start.y, Math.min(floor - MARGIN - end.y, 0));
  const viewport = flow.getViewport();
  if (x || y) void flow.setViewport({ ...viewport, ...shifted(viewport, x, y) });
}

/** A position near the top of what is in sight, clear of the pane that will open. */
export function topOfView(flow: Flow, surface: HTMLElement): Point {
  const { x, y, width } = surface.getBoundingClientRect();
  return around(flow.screenToFlowPosition({ x: x + width / 3, y: y + ROW / 2 }));
}

export function shapeIdOf(element: Element | null): string | undefined {
  return element?.closest<HTMLElement>('.svelte-flow__node')?.dataset.id;
}

/** For those who came by keyboard: the pane is otherwise a tab stop for every shape away. */
export async function focusPane(): Promise<void> {
  await tick();
  document.querySelector<HTMLElement>('.pane .body :is(input, button, a)')?.focus();
}
