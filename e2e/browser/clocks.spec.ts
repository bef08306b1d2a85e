import { expect } from '@playwright/test';
import { test } from './testing/fixtures';
import { field, heading, link, save, signIn } from './testing/screens';

const YEAR = new Date().getUTCFullYear();

for (const [years, way, timezoneId] of [
  [5, 'ahead', 'Pacific/Kiritimati'],
  [-5, 'behind', 'Pacific/Pago_Pago'],
] as const) {
  test.describe(() => {
    test.use({ timezoneId });

    test(`G8: history has both times of a device that is years ${way}, and no date shifts`, async ({
      jobs,
      server,
      page,
    }) => {
      await page.clock.setSystemTime(Date.UTC(YEAR + years, 5, 15));
      await page.goto(server.url + jobs.Harbour);
      await signIn(page, 'ines');
      await expect(page.getByRole('main')).toContainText('Apr 3, 2027');
      await field(page, 'Notes').fill('At the wrong time');
      await save(page);
      await expect(heading(page)).toContainText('Received');

      await link(page, 'History').click();
      const entry = page.getByRole('listitem').filter({ hasText: 'At the wrong time' });
      await expect(entry.getByText('On the device')).toContainText(String(YEAR + years));
      await expect(entry.getByText('Received')).not.toContainText(String(YEAR + years));
      await expect(entry).toContainText(new RegExp(`Device clock [4-6] years ${way}`));
    });
  });
}
