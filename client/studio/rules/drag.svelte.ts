import type { Spot } from '#shared/draft/draft';
import { PointerDrag, type ScreenPoint } from '../../ui/pointer-drag.svelte';

export interface Dragged {
  readonly label: string;
  /** Of a rule that is in the tree already. */
  readonly id?: string;
  drop(spot: Required<Spot>): void;
}

/** The spots that the upper and the lower half of an element stand for. */
type Halves = readonly [Required<Spot>, Required<Spot>];

/** A rule on its way to a spot in the tree. */
export class Drag {
  readonly pointer = new PointerDrag();
  dragged = $state.raw<Dragged>();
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
    if (event.pointerType === 'touch' && !isOnGrip) return;
    this.pointer.press(event, {
      scrolls: { upAndDown: this.scroller },
      onlift: () => (this.dragged = dragged),
      onhover: (point) => this.#aim(point),
      ondrop: (point) => {
        if (point && this.spot) dragged.drop(this.spot);
        this.dragged = this.spot = undefined;
      },
    });
  }

  #aim({ x, y }: ScreenPoint): void {
    const under = document.elementsFromPoint(x, y);
    const element = under.find((it) => this.#targets.has(it));
    const isInItself = under.some((it) => it.hasAttribute('data-dragged'));
    if (!element || isInItself) return void (this.spot = undefined);
    const { top, height } = element.getBoundingClientRect();
    this.spot = this.#targets.get(element)?.[y < top + height / 2 ? 0 : 1];
  }
}
