const DOUBLE_TAP_MILLISECONDS = 500;

/** For a tap that brings another button under the finger, which a double tap would press unseen. */
export function ignoreSecondTap(area: Element | undefined): void {
  area?.animate({ pointerEvents: ['none', 'none'] }, DOUBLE_TAP_MILLISECONDS);
}
