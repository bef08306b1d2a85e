import { once } from 'node:events';
import { expect, type Page } from '@playwright/test';
import { simpleParser, type ParsedMail } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { check } from './testing/accessibility';
import { test as base } from './testing/fixtures';
import { jpeg } from './testing/pictures';
import { button, field } from './testing/screens';

const CHECKLIST = { fencing: 'Fail', lighting: 'Pass', surfaces: 'Pass', fireSafety: 'N/A' };
const SIGNATURE = "Customer's signature";
const REMARKS = "Customer's remarks";

const test = base.extend<{ mail: ParsedMail[] }>({
  mail: async ({ jobs, server }, use) => {
    void jobs;
    const received: ParsedMail[] = [];
    const smtp = new SMTPServer({
      authOptional: true,
      disableReverseLookup: true,
      disabledCommands: ['STARTTLS'],
      async onData(stream, _session, done) {
        received.push(await simpleParser(stream));
        done();
      },
    });
    await once(smtp.listen(0, '127.0.0.1'), 'listening');
    const { address: host, port } = smtp.server.address();
    await server.api('PUT', '/mail', { host, port, security: 'none', from: 'docket@example.test' });
    await use(received);
    smtp.close();
  },
});

test.use({ viewport: { width: 390, height: 780 }, hasTouch: true });

const title = (page: Page) => page.getByRole('heading', { level: 1 });

async function look(page: Page, screen: string) {
  await page.screenshot({ path: test.info().outputPath(`${screen}.png`) });
  await check(page, screen);
  await page.emulateMedia({ colorScheme: 'light' });
}

test('a customer signs off by a link that opening never uses up, until it is revoked', async ({
  jobs,
  server,
  mail,
  desk,
  page,
  context,
}) => {
  const read = () => server.api('GET', jobs.Harbour);
  const history = () => server.api('GET', `${jobs.Harbour}/history`);
  const office = await desk('olga');
  await office.goto(jobs.Harbour);
  await field(office, 'Photos').setInputFiles(await jpeg(office, 'yard.jpg', { bands: ['teal'] }));
  await button(office, 'Save').click();
  await expect(office.locator('main header')).toContainText('Received');
  await expect.poll(async () => (await read()).fields.photos).toHaveLength(1);
  const defects = [{ description: 'Gate hangs loose', price: '850' }];
  await server.api('POST', `${jobs.Harbour}/actions/submit`, { fields: { ...CHECKLIST, defects } });
  await server.api('POST', `${jobs.Harbour}/actions/approve`, {});

  await field(office, "Customer's email").fill('kim@example.test');
  await button(office, 'Ask for sign-off').click();
  await expect.poll(() => mail).toMatchObject([{ to: { text: 'kim@example.test' } }]);
  const link = mail[0].text.match(/http\S+/)[0];

  await test.step('a mail scanner fetches the link and opens it, twice', async () => {
    const before = [await read(), await history()];
    for (let turn = 0; turn < 2; turn += 1) {
      expect((await fetch(link)).status).toBe(200);
      await page.goto('about:blank');
      await page.goto(link);
      await expect(field(page, 'Description')).toHaveText('Gate hangs loose');
    }
    expect([await read(), await history()]).toEqual(before);
    await expect(page.getByRole('banner')).toHaveText('Site inspections');
    await look(page, 'opened');
  });

  await test.step('a missing signature is pointed out at its field', async () => {
    await field(page, REMARKS).fill('Please call first.');
    await button(page, 'Sign off').click();
    await expect(button(page, SIGNATURE)).toHaveAccessibleDescription(/required/);
    await expect(page.getByRole('img', { name: 'yard.jpg' })).toBeVisible();
    await look(page, 'unsigned');
  });

  await test.step('without a connection, what was filled in stays', async () => {
    await context.setOffline(true);
    await button(page, SIGNATURE).click();
    await field(page, 'Or type your name').fill('Kim Lee');
    await button(page, 'Done').click();
    await expect(page.getByText('Kim Lee.png was not added. There is no connection')).toBeVisible();
    await button(page, 'Sign off').click();
    await expect(page.getByText('What you filled in is still here')).toBeVisible();
    await look(page, 'offline');
    await context.setOffline(false);
    await button(page, 'Try again').click();
    await expect(button(page, 'Kim Lee.png')).toBeVisible();
    await expect(page.getByText('Add a signature')).toBeHidden();
  });

  await test.step('G9: nobody signs for what they have not seen', async () => {
    await server.api('PATCH', jobs.Harbour, { fields: { lighting: 'Fail' } });
    await button(page, 'Sign off').click();
    await expect(page.getByText('This has changed since you opened it')).toBeInViewport();
    await expect(field(page, 'Lighting')).toHaveText('Fail');
    await expect(field(page, REMARKS)).toHaveValue('Please call first.');
    expect((await read()).status).toBe('approved');
    await look(page, 'changed');
  });

  await test.step('the customer signs, and leaves nothing in the browser', async () => {
    await button(page, 'Sign off').click();
    await expect(page.getByRole('dialog')).toContainText('The repairs come to $850.00');
    await button(page, 'Yes').click();
    await expect(title(page)).toHaveText('Thank you');
    await expect(page.getByText('Site inspections')).toBeVisible();
    await look(page, 'thanked');
    expect(await read()).toMatchObject({
      status: 'signedOff',
      fields: { customerRemarks: 'Please call first.', customerSignature: [{ type: 'image/png' }] },
    });
    const kept = await page.evaluate(async () => [
      ...(await indexedDB.databases()),
      ...(await navigator.serviceWorker.getRegistrations()),
      ...Object.keys(localStorage),
    ]);
    expect(kept).toEqual([]);
  });

  await test.step('where someone is signed in, the link opens without any storage', async () => {
    await office.evaluate(async () => void (await navigator.serviceWorker.ready));
    const tab = await office.context().newPage();
    await tab.addInitScript(() => {
      const get = () => {
        throw new DOMException('Access is denied.', 'SecurityError');
      };
      for (const store of ['localStorage', 'indexedDB']) {
        Object.defineProperty(window, store, { get });
      }
    });
    await tab.goto(link);
    await expect(title(tab)).toHaveText('Nothing more to do');
    await tab.close();
  });

  await test.step('the office revokes the link', async () => {
    const visitors = office.getByRole('region', { name: 'Visitors' });
    await expect(visitors).toContainText(/Added by Olga Smit.*Expires/);
    await visitors.scrollIntoViewIfNeeded();
    await look(office, 'visitors');
    await button(visitors, 'Revoke Customer').click();
    await button(office.getByRole('dialog'), 'Revoke').click();
    await expect(visitors).toContainText('Revoked by Olga Smit');
    await page.reload();
    await expect(title(page)).toHaveText('This link no longer works');
    await look(page, 'revoked');
  });
});
