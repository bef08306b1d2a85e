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

/** Taps one spot before and after the screen has changed. The page's time stands still between. */
async function tapTwice(target, hasChanged) {
  const page = target.page();
  const session = await page.context().newCDPSession(page);
  await target.click({ trial: true });
  const { x, y, height } = await target.boundingBox();
  const tap = () => page.mouse.click(x + 9, y + height / 2);

  await session.send('Animation.setPlaybackRate', { playbackRate: 0 });
  await tap();
  await hasChanged();
  await tap();
  await session.send('Animation.setPlaybackRate', { playbackRate: 1 });
}

test('a double tap on Start does not press Submit too', async ({ desk, jobs, server }) => {
  const page = await desk('ines');
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(jobs.Harbour);
  await passChecklist(page);
  await save(page);
  await tapTwice(button(page, 'Start'), () => expect(button(page, 'Start')).toBeHidden());

  await field(page, 'Notes').fill('Still at work.');
  await save(page);
  await expect(heading(page)).toContainText('Received');
  expect((await server.api('GET', jobs.Harbour)).status).toBe('inProgress');
});

test('G8: a double tap settles one clash', async ({ noSignal: page, jobs, server, tablet }) => {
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

  await tapTwice(button(page, 'Keep theirs').first(), () => expect(cards).toHaveCount(1));
  await button(page, 'Use mine').click();
  await expect
    .poll(async () => (await server.api('GET', jobs.Quarry)).fields.lighting)
    .toBe('Fail');
});
