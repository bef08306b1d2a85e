import { expect, type Page, type Route } from '@playwright/test';
import { fillDisk, kill, test } from './testing/field';
import { jpeg } from './testing/pictures';
import {
  addDefect,
  button,
  connection,
  field,
  follow,
  goTo,
  heading,
  link,
  openInspection,
  passChecklist,
  save,
} from './testing/screens';

const photos = (page: Page, name: string | RegExp = /\.jpg$/) => page.getByRole('img', { name });

test('G1: a supervisor applies the values and the photo of a job that was reassigned', async ({
  noSignal: page,
  jobs,
  server,
  tablet,
  desk,
}) => {
  await server.api('PATCH', jobs.Harbour, { fields: { inspector: 'ivan' } });
  await passChecklist(page);
  await addDefect(page, 'Broken gate');
  await field(page, 'Photo').setInputFiles(await jpeg(page, 'gate.jpg', { bands: ['teal'] }));
  await field(page, 'Photos').setInputFiles(await jpeg(page, 'yard.jpg', { bands: ['tan'] }));
  await button(page, 'Submit').click();
  await expect(heading(page)).toContainText(/Submitted\s*On this device/);

  await tablet.reconnect(page);
  await goTo(page, 'Inbox');
  await expect(page.getByRole('article')).toHaveText([/given to someone else/, /Submit.*wait/s]);
  await expect(photos(page)).toHaveCount(2);
  await goTo(page, 'Inspections');
  await expect(link(page, 'Harbour')).toHaveCount(0);

  const office = await desk('olga');
  await goTo(office, 'Inbox');
  const values = office.getByRole('article').filter({ hasText: 'Broken gate' });
  await button(values, 'Apply').scrollIntoViewIfNeeded();
  await expect(photos(office)).toHaveCount(2);
  await button(values, 'Apply').click();
  await expect(values).toHaveCount(0);

  const successor = await desk('ivan');
  await successor.goto(jobs.Harbour);
  await successor.getByText('Photos', { exact: true }).scrollIntoViewIfNeeded();
  await expect(photos(successor, 'yard.jpg')).toBeVisible();
  await follow(link(successor, 'History'));
  await expect(photos(successor, 'gate.jpg')).toBeVisible();
});

test('G1: ten large photos are pending on both sides until a cut upload has resumed', async ({
  atHarbour: page,
  jobs,
  server,
  tablet,
  desk,
}) => {
  await passChecklist(page);
  const taken = [];
  for (let index = 0; index < 10; index += 1) {
    const painting = {
      width: 1600,
      height: 1200,
      bands: [`rgb(${index * 25} 0 0)`],
      isGrainy: true,
    };
    taken.push(await jpeg(page, `IMG_${index % 9}.jpg`, painting));
  }
  await field(page, 'Photos').setInputFiles(taken);

  // The second part of the fourth photo gets no further.
  const parts: URL[] = [];
  const stuck = new Promise<void>((resolve) => {
    void page.route(/\/api\/uploads\/\w+\?/, (route) => {
      const starts = parts.filter((it) => it.searchParams.get('offset') === '0');
      if (starts.length === 4) return resolve();
      parts.push(new URL(route.request().url()));
      return route.continue();
    });
  });
  await save(page);
  await stuck;
  await button(page, 'Submit').click();
  await expect(heading(page)).toContainText(/Submitted\s*Sending/);
  await expect(page.getByRole('button', { name: /Sending$/ })).toHaveCount(7);

  await openInspection(page, 'Quarry');
  await button(page, 'Start').click();
  await expect(heading(page)).toContainText(/In progress\s*Received/);
  await tablet.disconnect(page);
  const office = await desk('olga');
  await office.goto(jobs.Harbour);
  await office.getByText('Attachments', { exact: true }).scrollIntoViewIfNeeded();
  await expect(photos(office)).toHaveCount(3);
  await expect(office.getByText('Not arrived yet')).toHaveCount(7);
  await expect(heading(office)).toContainText('Planned');
  await expect(server.api('POST', `${jobs.Harbour}/actions/submit`, {})).rejects.toThrow(
    'pending_files',
  );

  await page.close();
  const reopened = await tablet.restart(jobs.Harbour);
  await expect(connection(reopened)).toContainText('8 to send');
  const next = reopened.waitForRequest((request) => request.method() === 'PUT');
  tablet.network.set('up');
  const resumed = new URL((await next).url());
  expect(resumed.pathname).toBe(parts.at(-1).pathname);
  expect(resumed.searchParams.get('offset')).not.toBe('0');
  await expect(heading(reopened)).toContainText(/Submitted\s*Received/);
  await expect(photos(office)).toHaveCount(10);
  await expect(photos(office, 'IMG_0.jpg')).toHaveCount(2);
});

test('G1: the answers of a Submit that was never saved do not wait for its photos', async ({
  atHarbour: page,
  jobs,
  server,
}) => {
  const uploads = /\/api\/uploads\/\w+\?/;
  const held = new Promise<Route>((resolve) => void page.route(uploads, resolve, { times: 1 }));
  await passChecklist(page);
  await field(page, 'Photos').setInputFiles(await jpeg(page, 'yard.jpg', { bands: ['tan'] }));
  await button(page, 'Submit').click();
  const upload = await held;

  await expect
    .poll(() => server.api('GET', jobs.Harbour))
    .toMatchObject({ status: 'planned', fields: { lighting: 'Pass' } });
  await expect(heading(page)).toContainText(/Submitted\s*Sending/);
  await upload.continue();
  await expect(heading(page)).toContainText(/Submitted\s*Received/);
  await expect(button(page, 'Approve')).toHaveCount(0);
});

test('G1: answers and photos that were never saved are there after the page is killed', async ({
  noSignal: page,
  jobs,
  server,
  tablet,
}) => {
  await passChecklist(page);
  for (let line = 1; line <= 13; line += 1) {
    await addDefect(page, `Defect ${line}`);
    await field(page, 'Repair time').last().fill(String(line));
  }
  for (const colour of ['red', 'green', 'blue']) {
    const photo = await jpeg(page, 'image.jpg', { bands: [colour] });
    await field(page, 'Take photo').last().setInputFiles(photo);
  }
  await field(page, 'Photos').scrollIntoViewIfNeeded();
  await expect(photos(page)).toHaveCount(3);
  await expect(heading(page)).toContainText('On this device');
  await kill(page);

  const reopened = await tablet.restart(jobs.Harbour);
  await field(reopened, 'Photos').scrollIntoViewIfNeeded();
  await expect(photos(reopened)).toHaveCount(3);
  await save(reopened);
  await tablet.reconnect(reopened);
  await expect(heading(reopened)).toContainText('Received');
  const { fields } = await server.api('GET', jobs.Harbour);
  expect([fields.fireSafety, fields.defects.length, fields.defects[12].hours]).toEqual([
    'Pass',
    13,
    '13.0',
  ]);
  const states = fields.photos.map(({ hash }) => server.api('GET', `/files/${hash}/state`));
  expect(await Promise.all(states)).toEqual(Array(3).fill({ isWhole: true }));
});

test('G1: a photo that does not fit on the disk is not shown as saved, and not lost', async ({
  atHarbour: page,
}) => {
  const photo = await jpeg(page, 'gate.jpg', { bands: ['red'], isGrainy: true });
  const mend = await fillDisk(page);
  await field(page, 'Photos').setInputFiles(photo);
  await expect(page.getByText('gate.jpg was not added')).toBeVisible();
  await expect(button(page, 'Save')).toBeDisabled();
  await expect(photos(page)).toHaveCount(0);

  await mend();
  await button(page, 'Try again').click();
  await expect(photos(page)).toHaveCount(1);
});

test("the files of one's own jobs come ahead of time, and others on demand", async ({
  jobs,
  server,
  tablet,
  desk,
}) => {
  const office = await desk('olga');
  for (const [name, path] of Object.entries(jobs)) {
    await office.goto(path);
    const bands = [name === 'Quarry' ? 'red' : 'blue'];
    await field(office, 'Photos').setInputFiles(await jpeg(office, 'plan.jpg', { bands }));
    await passChecklist(office);
    await save(office);
    await expect(heading(office)).toContainText('Received');
  }
  await server.api('POST', `${jobs.Quarry}/actions/submit`, {});

  const page = await tablet.signIn('ines');
  await expect.poll(() => page.evaluate(countCopies)).toBe(1);
  await tablet.disconnect(page);
  for (const [path, shown] of [
    [jobs.Harbour, photos(page)],
    [jobs.Quarry, page.getByText('Not on this device')],
  ]) {
    await page.goto(path);
    await page.getByText('Photos', { exact: true }).scrollIntoViewIfNeeded();
    await expect(shown).toBeVisible();
  }
  await tablet.reconnect(page);
  await expect(photos(page)).toBeVisible();
});

function countCopies() {
  return new Promise((resolve) => {
    indexedDB.open('docket:ines').onsuccess = ({ target: { result: database } }) => {
      const counting = database.transaction('copies').objectStore('copies').count();
      counting.onsuccess = () => resolve(counting.result);
      database.close();
    };
  });
}
