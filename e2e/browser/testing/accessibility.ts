import AxeBuilder from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

const SMALLEST_TARGET = 44;

/** Runs axe in light and dark, and measures the touch targets. */
export async function check(page: Page, screen: string) {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const axe = new AxeBuilder({ page }).setLegacyMode();
    // Only colours differ between the two.
    if (colorScheme === 'dark') axe.withRules('color-contrast');
    const { violations } = await axe.analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(found, `${screen}, ${colorScheme}`).toEqual([]);
  }
  const small = await page.locator('button, input, select, nav a').evaluateAll(
    (targets, least) =>
      targets.flatMap((target) => {
        const { width, height } = (target.closest('label') ?? target).getBoundingClientRect();
        // What is on the workflow canvas grows with its zoom.
        if (target.closest('.svelte-flow__viewport')) return [];
        return width > 0 && Math.min(width, height) < least ? target.outerHTML : [];
      }),
    SMALLEST_TARGET,
  );
  expect.soft(small, `${screen}, touch targets`).toEqual([]);
}
