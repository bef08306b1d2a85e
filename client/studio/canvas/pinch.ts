import type { Attachment } from 'svelte/attachments';
import { clamped, type Point } from './geometry';
import { ZOOM, type Flow } from './view';

interface Fingers {
  /** On the screen. */
  readonly middle: Point;
  readonly gap: number;
}

/** Zooms by two fingers. Svelte Flow's own pinch takes no notice of one that lands on a shape. */
export function pinching(flow: Flow): Attachment<HTMLElement> {
  return (surface) => {
    /** The spot of the canvas that stays between the fingers, and the zoom for each pixel of gap. */
    let hold: { spot: Point; zoomPerPixel: number } | undefined;

    const start = (event: TouchEvent): void => {
      const fingers = fingersOf(event);
      hold = fingers && {
        spot: flow.screenToFlowPosition(fingers.middle, { snapToGrid: false }),
        zoomPerPixel: flow.getViewport().zoom / fingers.gap,
      };
    };
    const move = (event: TouchEvent): void => {
      if (!hold) return;
      // Not even the finger that stays behind may go on to drag what it is on.
      event.stopPropagation();
      const fingers = fingersOf(event);
      if (!fingers) return;
      const zoom = clamped(fingers.gap * hold.zoomPerPixel, ZOOM.least, ZOOM.most);
      const { left, top } = surface.getBoundingClientRect();
      const x = fingers.middle.x - left - hold.spot.x * zoom;
      const y = fingers.middle.y - top - hold.spot.y * zoom;
      void flow.setViewport({ x, y, zoom });
    };

    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true, passive: true };
    surface.addEventListener('touchstart', start, options);
    surface.addEventListener('touchmove', move, options);
    return () => listening.abort();
  };
}

/** A thumb that holds the tablet by its edge does not count. */
function fingersOf({ touches }: TouchEvent): Fingers | undefined {
  const [a, b] = [...touches].filter(({ target }) =>
    (target as Element).closest('.svelte-flow__pane'),
  );
  if (!a || !b) return undefined;
  const middle = { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 };
  return { middle, gap: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) };
}
