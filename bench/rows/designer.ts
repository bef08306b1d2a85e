import assert from 'node:assert/strict';
import type { Page } from '@playwright/test';
import { amount, atMost, median, type Row } from '../row';
import { withBrowser } from '../support/browser';
import { PASSWORD, startDocket } from '../support/docket';
import { scratchFolder } from '../support/scratch';

const STATUSES = 100;
const ROUNDS = 3;
const DRAG_FRAMES = 180;

/** From each status, one action leads on, one skips a status and one goes back. */
const STEPS = { next: 1, skip: 2, back: -1 };

const SHAPE = '.svelte-flow__node';
const FIRST = `${SHAPE}[aria-label="Status Stage0"]`;

/** Without positions, so that opening it includes the layout. */
function largeType(): object {
  const names = Array.from({ length: STATUSES }, (_, index) => `stage${index}`);
  const actions = names.flatMap((name, index) =>
    Object.entries(STEPS).map(([verb, step]) => ({
      name: `${verb}${index}`,
      from: { [name]: ['staff'] },
      to: names[index + step] ?? name,
    })),
  );
  return {
    name: 'job',
    statuses: names.map((name) => ({ name })),
    accessGroups: [{ name: 'staff', members: ['group:staff'], grants: [{ view: '*' }] }],
    actions,
  };
}

/** Seconds from the start of navigation until the first status and its lines are painted. */
async function open(page: Page, url: string): Promise<number> {
  await page.goto(url, { waitUntil: 'commit' });
  const shown = await page.waitForFunction(
    (first) =>
      document.querySelector(first) &&
      document.querySelector('.svelte-flow__edge') &&
      performance.now() / 1000,
    FIRST,
  );
  return Number(await shown.jsonValue());
}

/** Runs in the page, and moves the pointer once in every frame. */
async function dragInPage({ first, frames }: { first: string; frames: number }): Promise<number> {
  const shape = document.querySelector(first) as HTMLElement;
  const { x, y, width, height } = shape.getBoundingClientRect();
  let start = 0;
  for (let frame = 0; frame <= frames; frame += 1) {
    const time = await new Promise(requestAnimationFrame);
    start ||= time;
    const clientX = x + width / 2 + Math.abs(((frame + 10) % 40) - 20) * 10 - 100;
    const at = { bubbles: true, view: window, clientX, clientY: y + height / 2 + frame / 2 };
    shape.dispatchEvent(new MouseEvent(frame === 0 ? 'mousedown' : 'mousemove', at));
    if (frame < frames) continue;
    shape.dispatchEvent(new MouseEvent('mouseup', at));
    return (frames * 1000) / (time - start);
  }
  return NaN;
}

async function drag(page: Page): Promise<number> {
  const before = await page.locator(FIRST).boundingBox();
  const rate = await page.evaluate(dragInPage, { first: FIRST, frames: DRAG_FRAMES });
  assert.notDeepEqual(await page.locator(FIRST).boundingBox(), before);
  await page.getByRole('button', { name: 'Undo' }).click();
  return rate;
}

export const designer: Row = async () => {
  const docket = await startDocket([largeType()]);
  const [opening, rates]: [number[], number[]] = [[], []];
  await withBrowser(scratchFolder(), async ({ page }) => {
    await page.goto(`${docket.url}/studio`);
    await page.getByLabel('Username').fill('admin');
    await page.getByLabel('Password').fill(PASSWORD);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: 'Job' }).first().click();
    await page.locator(FIRST).waitFor();
    const url = page.url();
    while (opening.length < ROUNDS) {
      opening.push(await open(page, url));
      rates.push(await drag(page));
    }
    await page.getByLabel('Find a status or action').fill('Back99');
    await page.getByRole('option').click();
    await page.locator(`${SHAPE}[aria-label="User action Back99"]`).waitFor();
  });
  await docket.stop();

  const [seconds, rate] = [median(opening), Math.round(median(rates))];
  const work = 'Studio, 100 statuses and 300 actions';
  return [
    { work: `${work}: open`, docket: amount(seconds, ' s'), target: atMost(seconds, 1, ' s') },
    {
      work: `${work}: frames while dragging`,
      docket: amount(rate, '/s'),
      target: { text: '≥ 60/s', isMet: rate >= 60 },
    },
  ];
};
