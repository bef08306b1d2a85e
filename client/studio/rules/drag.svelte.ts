import type { Spot } from '#shared/draft/draft';

/** Less than this is a click with an unsteady hand. */
const SLACK = 6;
const SCROLL_EDGE = 48;
const SCROLL_STEP = 10;

export interface Dragged {
  readonly label: string;
  /** Of a rule that is in the tree already. */
  readonly id?: string;
  drop(spot: Required<Spot>): void;
}

/** The spots that the upper and the lower half of an element stand for. */
type Halves = readonly [Required<Spot>, Required<Spot>];

/** Dragging by pointer events, since the browser's own does not follow a finger everywhere. */
export class Drag {
  dragged = $state.raw<Dragged>();
  point = $state.raw({ x: 0, y: 0 });
  spot = $state.raw<Required<Spot>>();
  scroller: HTMLElement | undefined;
  readonly #targets = new WeakMap<Element, Halves>();

  /** An attachment that makes an element somewhere to drop. */
  target(upper: Required<Spot>, lower = upper): (element: Element) => void {
    return (element) => void this.#targets.set(element, [upper, lower]);
  }

  /** A finger drags only by a grip, so that it can still scroll. */
  press(event: PointerEvent, dragged: Dragged): void {
    const isOnGrip = (event.target as Element).closest('[data-grip]');
    if (event.button !== 0 || (event.pointerType === 'touch' && !isOnGrip)) return;
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };

    const move = ({ clientX: x, clientY: y }: PointerEvent): void => {
      this.point = { x, y };
      if (this.dragged) return this.#aim();
      if (Math.hypot(x - event.clientX, y - event.clientY) < SLACK) return;
      this.dragged = dragged;
      this.#follow();
    };
    const cancel = (): void => {
      this.dragged = this.spot = undefined;
      listening.abort();
    };
    const release = (): void => {
      if (this.dragged) swallowClick();
      if (this.spot) dragged.drop(this.spot);
      cancel();
    };
    addEventListener('pointermove', move, options);
    addEventListener('pointerup', release, options);
    addEventListener('pointercancel', cancel, options);
    addEventListener('keydown', ({ key }) => key === 'Escape' && cancel(), options);
  }

  #aim(): void {
    const { x, y } = this.point;
    const under = document.elementsFromPoint(x, y);
    const element = under.find((it) => this.#targets.has(it));
    const isInItself = under.some((it) => it.hasAttribute('data-dragged'));
    if (!element || isInItself) return void (this.spot = undefined);
    const { top, height } = element.getBoundingClientRect();
    this.spot = this.#targets.get(element)?.[y < top + height / 2 ? 0 : 1];
  }

  /** Scrolls for as long as the pointer rests near an edge. */
  #follow(): void {
    if (!this.dragged || !this.scroller) return;
    const { top, bottom } = this.scroller.getBoundingClientRect();
    if (this.point.y < top + SCROLL_EDGE) this.scroller.scrollTop -= SCROLL_STEP;
    if (this.point.y > bottom - SCROLL_EDGE) this.scroller.scrollTop += SCROLL_STEP;
    this.#aim();
    requestAnimationFrame(() => this.#follow());
  }
}

/** A drag that ends where it began must not count as a click too. */
function swallowClick(): void {
  const swallow = (event: Event): void => event.stopPropagation();
  addEventListener('click', swallow, { capture: true, signal: AbortSignal.timeout(0) });
}
