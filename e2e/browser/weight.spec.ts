import { expect } from '@playwright/test';
import { test } from './testing/fixtures';
import { field, link, signIn } from './testing/screens';
import { BUDGET_BYTES, weigh } from './testing/weight';

test.use({ serviceWorkers: 'block' });

test('a list and a form each show within the budget of JavaScript, and without the rules', async ({
  jobs,
  server,
  page,
}) => {
  await page.goto(server.url);
  await signIn(page, 'ines');
  const list = await weigh(`${server.url}/documents/inspection`, link(page, 'Harbour'));
  const form = await weigh(server.url + jobs.Harbour, field(page, 'Photos'));

  expect(list.code).toContain('Show by status');
  expect(form.code).toContain('Add line');
  for (const { code, bytes } of [list, form]) {
    expect(code).not.toContain('Confirm Dialog');
    expect(bytes).toBeLessThan(BUDGET_BYTES);
  }
});
