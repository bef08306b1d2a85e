/** Less than this is a click with an unsteady hand. */
const SLACK_PX = 8;
const EDGE_PX = 48;
const SCROLL_PX_PER_FRAME = 12;

export interface ScreenPoint {
  readonly x: number;
  readonly y: number;
}

interface Handlers {
  /** These scroll for as long as the pointer rests near one of their edges. */
  readonly scrolls?: { readonly sideways?: Element; readonly upAndDown?: Element };
  onlift(): void;
  /** Also while the pointer rests, since what lies under it may scroll. */
  onhover?(point: ScreenPoint): void;
  /** With no point if the drag was called off. */
  ondrop(point?: ScreenPoint): void;
}

/**
 * Follows one pointer, since the browser's own drag and drop does not follow a finger everywhere.
 * It listens on the window: a virtual list may let go of the element that was pressed.
 */
export class PointerDrag {
  /** Set while something is in the air. */
  point = $state.raw<ScreenPoint>();
  #listening: AbortController | undefined;
  #frame = 0;

  press(start: PointerEvent, handlers: Handlers): void {
    if (start.button !== 0 || !start.isPrimary) return;
    this.#listening?.abort();
    const listening = (this.#listening = new AbortController());
    const options = { signal: listening.signal, capture: true };
    let isClick = true;

    const move = ({ x, y, pointerId }: PointerEvent): void => {
      if (pointerId !== start.pointerId) return;
      const isLifting = isClick && Math.hypot(x - start.x, y - start.y) >= SLACK_PX;
      if (!isLifting && !this.point) return;
      this.point = { x, y };
      if (isLifting) {
        isClick = false;
        handlers.onlift();
        this.#follow(handlers);
      }
      handlers.onhover?.(this.point);
    };
    const drop = (point?: ScreenPoint): void => {
      if (!this.point) return;
      this.#land();
      handlers.ondrop(point);
    };
    const release = ({ type, pointerId }: PointerEvent): void => {
      if (pointerId !== start.pointerId) return;
      listening.abort();
      if (!isClick) swallowClick();
      drop(type === 'pointerup' ? this.point : undefined);
    };
    addEventListener('pointermove', move, options);
    addEventListener('pointerup', release, options);
    addEventListener('pointercancel', release, options);
    addEventListener('keydown', ({ key }) => key === 'Escape' && drop(), options);
  }

  /** Ends a drag without a drop. */
  stop(): void {
    this.#listening?.abort();
    this.#land();
  }

  #land(): void {
    cancelAnimationFrame(this.#frame);
    this.point = undefined;
  }

  #follow(handlers: Handlers): void {
    this.#frame = requestAnimationFrame(() => {
      if (!this.point) return;
      scrollNear(this.point, handlers.scrolls);
      handlers.onhover?.(this.point);
      this.#follow(handlers);
    });
  }
}

function scrollNear({ x, y }: ScreenPoint, scrolls: Handlers['scrolls'] = {}): void {
  const { sideways, upAndDown } = scrolls;
  if (sideways) {
    const { left, right } = sideways.getBoundingClientRect();
    sideways.scrollLeft += stepAt(x, left, right);
  }
  if (upAndDown) {
    const { top, bottom } = upAndDown.getBoundingClientRect();
    upAndDown.scrollTop += stepAt(y, top, bottom);
  }
}

function stepAt(position: number, start: number, end: number): number {
  if (position < start + EDGE_PX) return -SCROLL_PX_PER_FRAME;
  return position > end - EDGE_PX ? SCROLL_PX_PER_FRAME : 0;
}

/** A drag that ends where it began must not count as a click too. */
function swallowClick(): void {
  const swallow = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('click', swallow, { capture: true, once: true, signal: AbortSignal.timeout(0) });
}
