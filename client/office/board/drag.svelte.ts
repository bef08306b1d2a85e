import { on } from 'svelte/events';

/** A press that moves less than this is a click. */
const SLACK_PX = 8;
const EDGE_PX = 56;
const SCROLL_PX_PER_FRAME = 12;

interface Handlers {
  /** Scrolls sideways while the pointer is near its edge. */
  readonly board: HTMLElement;
  onlift(): void;
  /** With no status if the drag was called off, or ended outside the columns. */
  ondrop(status: string | undefined): void;
}

/** Follows one pointer. It listens on the window, since a virtual column may let go of the card. */
export class Drag {
  point = $state.raw<{ x: number; y: number }>();
  /** The status of the column under the pointer. */
  over = $state<string>();
  #stops: (() => void)[] = [];
  #frame = 0;

  press(start: PointerEvent, { board, onlift, ondrop }: Handlers): void {
    if (start.button !== 0 || !start.isPrimary) return;
    this.stop();

    const move = ({ clientX: x, clientY: y, pointerId }: PointerEvent): void => {
      if (pointerId !== start.pointerId) return;
      const isLifting = !this.point;
      if (isLifting && Math.hypot(x - start.clientX, y - start.clientY) < SLACK_PX) return;
      this.point = { x, y };
      this.over = statusAt(x, y);
      if (!isLifting) return;
      // With the pointer captured, letting go is no click on the card.
      board.setPointerCapture(pointerId);
      onlift();
      this.#scroll(board);
    };
    const end = (status?: string): void => {
      const wasLifted = this.point !== undefined;
      this.stop();
      if (wasLifted) ondrop(status);
    };
    this.#stops = [
      on(window, 'pointermove', move),
      on(window, 'pointerup', ({ pointerId }) => pointerId === start.pointerId && end(this.over)),
      on(window, 'pointercancel', () => end()),
      on(window, 'keydown', ({ key }) => key === 'Escape' && end()),
    ];
  }

  stop(): void {
    for (const stop of this.#stops.splice(0)) stop();
    cancelAnimationFrame(this.#frame);
    this.point = undefined;
    this.over = undefined;
  }

  #scroll(board: HTMLElement): void {
    if (!this.point) return;
    const { x, y } = this.point;
    const { left, right } = board.getBoundingClientRect();
    if (x < left + EDGE_PX) board.scrollLeft -= SCROLL_PX_PER_FRAME;
    if (x > right - EDGE_PX) board.scrollLeft += SCROLL_PX_PER_FRAME;
    this.over = statusAt(x, y);
    this.#frame = requestAnimationFrame(() => this.#scroll(board));
  }
}

function statusAt(x: number, y: number): string | undefined {
  return document.elementFromPoint(x, y)?.closest<HTMLElement>('[data-status]')?.dataset.status;
}
