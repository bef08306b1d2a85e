import { expect } from '@playwright/test';
import { test } from './testing/field';
import {
  button,
  field,
  follow,
  heading,
  link,
  openInspection,
  option,
  passChecklist,
  save,
} from './testing/screens';

async function spotOn(target) {
  await target.click({ trial: true });
  const { x, y, height } = await target.boundingBox();
  return { x: x + 9, y: y + height / 2 };
}

/** The second click comes once the screen has changed, however long that takes. */
async function clickTwice(target, hasChanged) {
  const { mouse } = target.page();
  const { x, y } = await spotOn(target);
  await mouse.click(x, y);
  await hasChanged();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

/** The same with a finger. The taps say that they are 450 ms apart, which the browser counts as two. */
async function tapTwice(target, hasChanged) {
  const devtools = await target.page().context().newCDPSession(target.page());
  const [spot, start] = [await spotOn(target), Date.now() / 1000];
  async function tap(timestamp) {
    await devtools.send('Input.dispatchTouchEvent', {
      type: 'touchStart',
      touchPoints: [spot],
      timestamp,
    });
    await devtools.send('Input.dispatchTouchEvent', {
      type: 'touchEnd',
      touchPoints: [],
      timestamp,
    });
  }
  await tap(start - 0.45);
  await hasChanged();
  await tap(start);
}

test('a double tap on Start does not press Submit too', async ({
  atHarbour: page,
  jobs,
  server,
}) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await passChecklist(page);
  await save(page);
  await expect(button(page, 'Submit')).toBeEnabled();
  await tapTwice(button(page, 'Start'), () => expect(button(page, 'Start')).toBeHidden());

  await field(page, 'Notes').fill('Still at work.');
  await save(page);
  await expect(heading(page)).toContainText('Received');
  expect((await server.api('GET', jobs.Harbour)).status).toBe('inProgress');
});

test('G8: a double click settles one clash', async ({ noSignal: page, jobs, server, tablet }) => {
  for (const site of ['Harbour', 'Quarry']) {
    await openInspection(page, site);
    await option(page, 'Lighting', 'Fail').check();
    await save(page);
    await server.api('PATCH', jobs[site], { fields: { lighting: 'Pass' } });
  }
  await tablet.reconnect(page);
  await follow(link(page, 'Review'));
  const cards = page.getByRole('article');
  await expect(cards).toHaveCount(2);

  await clickTwice(button(page, 'Keep theirs').first(), () => expect(cards).toHaveCount(1));
  await button(page, 'Use mine').click();
  await expect
    .poll(async () => (await server.api('GET', jobs.Quarry)).fields.lighting)
    .toBe('Fail');
});

test('going back withdraws a question', async ({ jobs, desk }) => {
  const page = await desk('olga');
  await openInspection(page, 'Harbour');
  await page.waitForURL(jobs.Harbour);
  await button(page, 'Delete').click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.goBack();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(link(page, 'Harbour')).toBeVisible();
});
