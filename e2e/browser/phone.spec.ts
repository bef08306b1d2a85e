import { expect } from '@playwright/test';
import { test } from './testing/fixtures';
import { button, field, goTo, heading, link, passChecklist } from './testing/screens';

test('on a phone, a toast covers no button, and tools and pages fit', async ({ desk, jobs }) => {
  const page = await desk('admin');
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(jobs.Harbour);
  await passChecklist(page);
  await field(page, 'Notes').scrollIntoViewIfNeeded();
  await expect(heading(page)).not.toBeInViewport();
  await button(page, 'Submit').click();
  await expect(heading(page).getByText('Submitted')).toBeInViewport();
  const toast = page.getByRole('log');
  await expect(toast).toContainText('handed in');
  await expect(async () => {
    const parts = [page.locator('main header'), toast, page.locator('main footer')];
    const [above, own, below] = await Promise.all(parts.map((part) => part.boundingBox()));
    expect(own.y).toBeGreaterThan(above.y + above.height);
    expect(own.y + own.height).toBeCloseTo(below.y, 0);
    expect(own.height).toBeGreaterThan(0);
  }).toPass();

  await goTo(page, 'Sites');
  await link(page, 'Harbour').waitFor();
  const tools = ['Scan', 'Filter', 'Saved filters', 'Export'].map((name) => button(page, name));
  const boxes = await Promise.all(
    [page.getByRole('searchbox'), ...tools].map((it) => it.boundingBox()),
  );
  expect(new Set(boxes.map(({ y }) => Math.round(y))).size).toBe(1);

  await page.goto('/admin');
  await field(page, 'Section').selectOption('App');
  await expect(page.getByText('Version 1').first()).toBeVisible();
});
