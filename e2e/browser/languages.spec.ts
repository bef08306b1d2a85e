import { expect, type Page } from '@playwright/test';
import { test } from './testing/fixtures';
import { button, field, follow, heading, link, passChecklist } from './testing/screens';
import { PASSWORD } from './testing/server';
import { BUDGET_BYTES, weigh } from './testing/weight';

const connection = (page: Page) => page.getByRole('status', { name: 'Verbinding' });

async function signIn(page: Page, username: string, password = PASSWORD) {
  await field(page, 'Gebruikersnaam').fill(username);
  await field(page, 'Wachtwoord').fill(password);
  await button(page, 'Aanmelden').click();
}

test('a job is done in Dutch, offline, with a decimal comma', async ({ jobs, server, tablet }) => {
  const first = await tablet.signIn('ines');
  await tablet.disconnect(first);
  await first.goto('/account');
  await field(first, 'Language').selectOption('Nederlands');
  await expect(button(first, 'Afmelden')).toBeVisible();

  const page = await tablet.restart('/documents/inspection');
  await expect(page.locator('html')).toHaveAttribute('lang', 'nl');
  await expect(page.getByText('3 apr 2027').first()).toBeVisible();
  await follow(link(page, 'Harbour'));
  await passChecklist(page);
  await button(page, 'Rij toevoegen').click();
  await button(page, 'Opslaan').click();
  await expect(page.getByText('Description is verplicht.').first()).toBeVisible();
  await field(page, 'Description').fill('Scheur');

  // In Dutch this may be fifteen hundred, or one and a half.
  await field(page, 'Repair time').fill('1.500');
  await button(page, 'Opslaan').click();
  await expect(
    page.getByText('Repair time moet een getal zijn, zoals 1234,5.').first(),
  ).toBeVisible();
  await expect(field(page, 'Repair time')).toHaveValue('1.500');
  await field(page, 'Repair time').fill('12,5');
  await button(page, 'Opslaan').click();
  await expect(field(page, 'Repair time')).toHaveValue('12,5');
  await expect(connection(page)).toContainText('1 te versturen');

  tablet.network.set('up');
  await expect(heading(page)).toContainText('Ontvangen');
  expect((await server.api('GET', jobs.Harbour)).fields.defects[0].hours).toBe('12.5');
});

test('on a small phone, the buttons break no word of a title', async ({ desk, jobs, server }) => {
  void jobs;
  const app = await server.api('GET', '/app');
  app.types[0].pluralLabel = 'Onderhoudsopdrachten';
  await server.api('PUT', '/app', app);
  const page = await desk('admin');
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto('/account');
  await field(page, 'Language').selectOption('Nederlands');
  await expect(button(page, 'Afmelden')).toBeVisible();
  await page.goto('/documents/inspection');
  await expect(button(page, 'Selecteren')).toBeInViewport({ ratio: 1 });
  const lines = await page.getByRole('heading', { level: 1 }).evaluate((title) => {
    const range = document.createRange();
    range.selectNodeContents(title);
    return range.getClientRects().length;
  });
  expect(lines).toBe(1);
});

test('a refusal that the server made in English is read in Dutch', async ({
  jobs,
  server,
  tablet,
}) => {
  const page = await tablet.signIn('ines');
  await page.goto('/account');
  await field(page, 'Language').selectOption('Nederlands');
  await expect(button(page, 'Afmelden')).toBeVisible();
  await page.goto(jobs.Harbour);
  tablet.network.set('down');
  await expect(connection(page)).toContainText('Offline');
  await field(page, 'Notes').fill('Hek staat open');
  await button(page, 'Opslaan').click();
  await expect(connection(page)).toContainText('1 te versturen');
  await server.api('DELETE', jobs.Harbour);

  tablet.network.set('up');
  await expect(connection(page)).toHaveText('Online');
  await page.goto('/inbox');
  await expect(page.getByText('is niet voor je beschikbaar.')).toBeVisible();
});

test.describe('in a Dutch browser', () => {
  test.use({ locale: 'nl-NL', serviceWorkers: 'block' });

  test('a list keeps to the budget, and no first screen has the texts of admins', async ({
    jobs,
    server,
    page,
  }) => {
    await page.goto(server.url);
    await signIn(page, 'ines');
    await expect(connection(page)).toHaveText('Online');
    const list = await weigh(`${server.url}/documents/inspection`, link(page, 'Harbour'));
    const form = await weigh(server.url + jobs.Harbour, button(page, 'Rij toevoegen'));

    expect(list.code).toContain('Tonen op status');
    expect(list.bytes).toBeLessThan(BUDGET_BYTES);
    for (const { code } of [list, form]) {
      expect(
        code.match(/Regelbibliotheek|Bevestiging vragen|Wachtrij pauzeren/)?.[0],
      ).toBeUndefined();
    }
  });

  test('history and the audit log are in Dutch, but for the app’s own words', async ({
    jobs,
    server,
    page,
  }) => {
    const document = jobs.Harbour.split('/').at(-1);
    const app = await server.api('GET', '/app');
    const [type] = app.types;
    const rules = [{ rule: 'setField', field: 'notes', value: '"Seen"' }];
    type.fields.push({ name: 'echo', type: 'text', computed: 'F["due"] & ""' });
    type.actions.push({ name: 'save', kind: 'event', eventType: 'seen', rules });
    await server.api('PUT', '/app', app);
    await server.api('POST', '/events', { type: 'seen' });
    await expect
      .poll(async () => (await server.api('GET', jobs.Harbour)).fields.notes)
      .toBe('Seen');
    const edit = { kind: 'edit', fields: { notes: 'Rescued' }, base: { notes: 'Seen' } };
    const command = { ...edit, id: 'rescued', type: type.name, document };
    await server.api('POST', '/rescue/ines/commands', { device: 'tablet', command });

    await page.goto(server.url);
    await signIn(page, 'admin');
    await expect(connection(page)).toHaveText('Online');
    await page.goto(server.url + jobs.Harbour);
    await follow(link(page, 'Historie'));
    await expect(page.locator('main ol').getByRole('heading')).toHaveText([
      /^Opgeslagen, uit een reddingsbestand.* · Ines Duarte$/,
      'Save · Docket-automatisering',
      /^Publicatie van versie 2 ·/,
      /^Aangemaakt ·/,
    ]);

    await page.goto(`${server.url}/admin?tab=audit`);
    for (const act of ['Aanmelden', 'Een gebruiker toevoegen', 'Docket instellen']) {
      await expect(page.locator('summary').getByText(act, { exact: true }).first()).toBeVisible();
    }
  });

  test('the screens follow it, until another language is chosen', async ({ server, page }) => {
    await server.setUp();
    await page.goto(`${server.url}/studio`);
    await signIn(page, 'admin', 'not the password');
    await expect(page.getByText('De gebruikersnaam of het wachtwoord klopt niet.')).toBeVisible();
    await field(page, 'Taal').selectOption('English');
    await expect(button(page, 'Sign in')).toBeVisible();
    await field(page, 'Language').selectOption('The same as the browser');
    await signIn(page, 'admin');
    await expect(page.getByRole('heading', { name: 'Overzicht' })).toBeVisible();
  });
});
