/** Safari does not count a finger's taps as it does a mouse's clicks. */
const DOUBLE_TAP = { milliseconds: 500, pixels: 24 };

interface Tap {
  readonly event: MouseEvent;
  readonly control: Element | null;
  readonly text: string | undefined;
}

function tapOf(event: MouseEvent): Tap {
  const target = event.target as Element;
  const control =
    target.closest('label')?.control ?? target.closest('a, button, input, [role="option"]');
  // A button that steps through its values is meant to be pressed again.
  const text = control?.hasAttribute('data-steps') ? '' : control?.textContent;
  return { event, control, text };
}

function isSoonAfter(first: MouseEvent, second: MouseEvent): boolean {
  const distance = Math.hypot(second.x - first.x, second.y - first.y);
  const isSoon = second.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds;
  return isSoon && distance < DOUBLE_TAP.pixels;
}

/**
 * A tap may bring another control under the finger: the next action, the next row's, or the answer
 * to a question. The second half of a double tap must not press that unseen.
 */
export function guardDoubleTaps(): void {
  let first: Tap | undefined;
  let isTouch = false;

  function onclick(event: MouseEvent): void {
    // A key or a script has no count.
    if (event.detail === 0) return;
    const tap = tapOf(event);
    const isSecond = first && (event.detail > 1 || (isTouch && isSoonAfter(first.event, event)));
    const isOther = tap.control !== first?.control || tap.text !== first.text;
    if (isSecond && tap.control && isOther) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else first = tap;
  }

  addEventListener('pointerdown', (it) => (isTouch = it.pointerType !== 'mouse'), {
    capture: true,
  });
  addEventListener('click', onclick, { capture: true });
}
