import { expect, type Locator, type Page } from '@playwright/test';
import {
  boxOf,
  canvas,
  centreOf,
  drag,
  draw,
  drop,
  label,
  line,
  pane,
  permissions,
  shape,
  swipe,
} from './testing/canvas';
import { test } from './testing/fixtures';
import { button, field, follow, link, pick } from './testing/screens';

async function openCanvas(page: Page) {
  await page.goto('/studio');
  await follow(link(page, 'Inspection'));
  await expect(shape(page, 'Status Planned')).toContainText('2 documents');
  return page;
}

/** Each number to within five pixels. */
const roughly = (numbers: Record<string, number>) =>
  Object.fromEntries(Object.entries(numbers).map(([key, it]) => [key, expect.closeTo(it, -1)]));

test.beforeEach(({ jobs }) => void jobs);

test('lines are drawn, replaced and deleted, and each edit is one undo step', async ({ desk }) => {
  const page = await openCanvas(await desk('admin'));
  const [start, planned] = [shape(page, 'User action Start'), shape(page, 'Status Planned')];
  await expect(button(page, 'Undo')).toBeDisabled();

  await draw(start, shape(page, 'Status Returned'));
  await expect(line(page, 'Start to Returned')).toBeAttached();
  await expect(line(page, 'Start to In progress')).toHaveCount(0);
  await draw(start, planned, 'error');
  await expect(line(page, 'Start to Planned, on an error')).toBeAttached();

  await drop(page, 'bulk action', 'Drop all', [700, 80]);
  await draw(planned, shape(page, 'Bulk action Drop all'));
  await expect(permissions(page, 'Planned to Drop all')).toHaveText('Nobody');
  await permissions(page, 'Planned to Drop all').dblclick();
  await pane(page, 'Connection').getByLabel('Reviewers').check();
  await expect(permissions(page, 'Planned to Drop all')).toHaveText('Reviewers');
  await expect(permissions(page, 'Submitted to Escalate')).toHaveCount(0);
  await button(page, 'Done').click();

  await planned.click();
  await page.keyboard.press('Delete');
  await expect(canvas(page).getByRole('img', { name: 'Planned' })).toHaveCount(0);
  await button(page, 'Undo').click();
  await expect(line(page, 'Start to Planned, on an error')).toBeAttached();
  await expect(permissions(page, 'Planned to Drop all')).toHaveText('Reviewers');
});

test('shapes move by pointer and by key, except while locked', async ({ desk }) => {
  const [page, other] = [
    await openCanvas(await desk('admin')),
    await openCanvas(await desk('admin')),
  ];
  const approved = shape(page, 'Status Approved');
  const placeOn = (it: Page) =>
    shape(it, 'Status Approved').evaluate(({ style }) => style.transform);
  const places = [await placeOn(page)];
  const expectMoved = async () => {
    await expect.poll(async () => places.includes(await placeOn(other))).toBe(false);
    await expect.poll(async () => (await placeOn(other)) === (await placeOn(page))).toBe(true);
    places.push(await placeOn(page));
  };

  await drag(approved, shape(page, 'Status Planned'));
  await expectMoved();
  await approved.press('Space');
  await approved.press('ArrowRight');
  await expectMoved();
  await button(page, 'Tidy up').click();
  await expect.poll(() => placeOn(other)).toBe(places[0]);

  await button(page, 'Lock the canvas').click();
  const { x, y } = await centreOf(approved);
  await drag(approved, { x: x + 30, y: y - 60 });
  await shape(page, 'User action Approve').click();
  await expect(pane(page, 'Action')).toBeVisible();
  expect(await placeOn(page)).toBe(places[0]);
});

test('by touch, a connection to a status that a colleague deleted shows as loose', async ({
  desk,
  tablet,
}) => {
  const ann = await openCanvas(await desk('admin'));
  const bea = await openCanvas(await tablet.signIn('admin'));
  tablet.network.set('down');
  await shape(ann, 'Status Approved').click();
  await button(ann, 'Delete status').click();

  await shape(bea, 'Status In progress').tap();
  await button(bea, 'Add user action').tap();
  await label(bea, 'Archive');
  await button(bea, 'Done').tap();
  await shape(bea, 'Status Approved').press('Space');
  await button(bea, 'Fit to view').tap();
  await shape(bea, 'User action Archive').tap({ trial: true });
  const from = await centreOf(shape(bea, 'Status Approved').locator('[data-handleid=bottom]'));
  const to = await centreOf(shape(bea, 'User action Archive'));
  await swipe(bea, [from, to]);
  await expect(line(bea, 'Approved to Archive')).toBeAttached();

  tablet.network.set('up');
  await shape(ann, 'Missing status Approved').press('Enter');
  await expect(button(ann, 'Remove its connections')).toBeFocused();
  await ann.keyboard.press('Enter');
  await expect(line(bea, 'Approved to Archive')).toHaveCount(0);
  await expect(shape(bea, 'Missing status Approved')).toHaveCount(0);
});

test('a pinch zooms around the fingers and moves no shape, wherever they land', async ({
  tablet,
}) => {
  const page = await openCanvas(await tablet.signIn('admin'));
  const [planned, submitted] = [shape(page, 'Status Planned'), shape(page, 'Status Submitted')];
  const beside = async (target: Locator) => ({
    ...(await centreOf(target)),
    x: (await boxOf(canvas(page))).right - 120,
  });
  await planned.tap({ trial: true });
  const { x, y, width } = await boxOf(planned);

  for (const [first, second] of [
    [beside, beside],
    [centreOf, beside],
    [beside, centreOf],
    [centreOf, centreOf],
  ]) {
    const [held, from] = [await first(planned), await second(submitted)];
    const to = { x: (held.x + from.x) / 2, y: (held.y + from.y) / 2 };
    await swipe(page, [held, held], [from, to]);
    const halved = { x: (x + held.x) / 2, y: (y + held.y) / 2, width: width / 2 };
    await expect.poll(() => boxOf(planned)).toMatchObject(roughly(halved));
    await swipe(page, [held, held], [to, from]);
    await expect.poll(() => boxOf(planned)).toMatchObject(roughly({ x, y, width }));
  }
  await expect(button(page, 'Undo')).toBeDisabled();
});

test('the minimap pans by finger and by mouse, but not for a drag that only crosses it', async ({
  tablet,
}) => {
  const page = await openCanvas(await tablet.signIn('admin'));
  const minimap = page.getByRole('img', { name: 'Minimap' });
  const inSight = () => centreOf(minimap.locator('rect'));
  const { x, y } = await centreOf(minimap);
  // A shape that is dragged to the edge of the canvas pans it, so this spot keeps clear of that.
  const spot = { x: x - 30, y: y - 20 };

  const [planned, approved] = [shape(page, 'Status Planned'), shape(page, 'Status Approved')];
  await approved.hover();
  const before = await boxOf(planned);
  await drag(approved, spot);
  await expect(button(page, 'Undo')).toBeEnabled();
  expect(await boxOf(planned)).toEqual(before);

  await swipe(page, [{ x, y }, spot]);
  await expect.poll(inSight).toMatchObject(roughly(spot));
  await drag(minimap, { x, y: y - 300 });
  await expect.poll(inSight).toMatchObject(roughly({ x, y: (await boxOf(minimap)).top }));
});

test('a test of a real document is refused, then asks, then lights the path', async ({
  desk,
  jobs,
  server,
}) => {
  const page = await openCanvas(await desk('admin'));
  const result = pane(page, 'Result');
  const lit = (light: string) => canvas(page).locator(`.shape[data-light=${light}] strong`);
  await shape(page, 'User action Submit').click();
  await button(page, 'Test').click();
  await pick(page, 'User', 'Ines');
  await pick(page, 'Document', 'Harbour');
  await button(page, 'Run test').click();
  await expect(result).toContainText('Answer the whole checklist first.');
  await expect(lit('stopped')).toHaveText(['Submit']);

  const checklist = { fencing: 'Pass', lighting: 'Fail', surfaces: 'Pass', fireSafety: 'Pass' };
  await server.api('PATCH', jobs.Harbour, { fields: checklist });
  await field(page, 'Add a field…').selectOption('Unsafe to use');
  await field(page, 'Unsafe to use').check();
  await field(page, 'Add a field…').selectOption('Measures taken');
  await field(page, 'Measures taken').fill('Fenced off');
  await button(page, 'Run test').click();
  await button(page, 'Answer yes').click();
  await expect(result).toContainText('Handed in');
  await expect(lit('passed')).toHaveText(['Planned', 'Submitted', 'Submit']);
  expect(await server.api('GET', jobs.Harbour)).toMatchObject({ status: 'planned' });
});

test('an action’s rules stay open while one is added inside another and put away', async ({
  desk,
}) => {
  const page = await openCanvas(await desk('admin'));
  await shape(page, 'User action Start').click();
  await button(page, 'Edit rules').click();
  await field(page, 'Search rules').fill('If');
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name: 'Condition', exact: true }).fill('F["unsafe"]');
  const then = page.getByRole('list', { name: 'Then' });
  await button(then, 'Add rule').click();
  await button(page, 'Post Comment').click();
  await button(page, 'Done').click();
  await expect(then.locator('[data-rule]')).toBeFocused();

  await page.goto('/studio');
  await button(page, '1 problem').click();
  await page.getByRole('button', { name: 'Post Comment › Message' }).click();
  await expect(page.getByRole('textbox', { name: 'Message' })).toBeFocused();
});

test('the server counts the documents of a type that the device holds only in part', async ({
  desk,
  server,
}) => {
  const app = await server.api('GET', '/app');
  app.types[0].offline = { limit: 1 };
  await server.api('PUT', '/app', app);
  const page = await openCanvas(await desk('admin'));
  await expect(shape(page, 'Status Approved')).toContainText('0 documents');
});
