import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';
import { amount, atMost, median, type Figure, type Row } from '../row';
import { withBrowser } from '../support/browser';
import { orderValues } from '../support/orders';
import { scratchFolder } from '../support/scratch';
import { FULL_COUNT, listShown, syncedTablet } from '../support/tablet';

const SLOWDOWN = 4;
const TAPS = 7;

/** A user reads a screen before they touch it, and the app loads what comes next meanwhile. */
const READING_MILLISECONDS = 3_000;
const KEYSTROKE_MILLISECONDS = 150;

/** None narrows the one before, and each changes the count. */
const QUERIES = [
  'gate 7',
  'customer 12',
  'po-00499',
  'article 4',
  'city 9 phone 1',
  'street 77',
  'zz',
];

/** Milliseconds from the user's `event` until the frame that shows a change in `watched`. */
async function response(
  watched: Locator,
  event: string,
  act: () => Promise<void>,
): Promise<number> {
  const timing = await watched.evaluateHandle((element, name) => {
    const before = element.textContent;
    const milliseconds = new Promise<number>((resolve) => {
      let start = NaN;
      addEventListener(name, ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
      new MutationObserver((_changes, observer) => {
        if (element.isConnected && element.textContent === before) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    return { milliseconds };
  }, event);
  await act();
  return timing.evaluate(({ milliseconds }) => milliseconds);
}

async function search(page: Page): Promise<number> {
  const count = page.locator('main [role=status]').last();
  const times: number[] = [];
  for (const query of QUERIES) {
    times.push(await response(count, 'input', () => page.getByRole('searchbox').fill(query)));
    await pause(KEYSTROKE_MILLISECONDS);
  }
  await page.getByText('Nothing matches').waitFor();
  return median(times);
}

/** The status changes only once the command is in the outbox. */
async function tap(page: Page): Promise<number> {
  const heading = page.locator('main header');
  const times: number[] = [];
  for (let index = 0; index < TAPS; index += 1) {
    const reference = String(orderValues(index).reference);
    await page.getByRole('searchbox').fill(reference);
    await page.getByRole('link', { name: reference }).click();
    const approve = page.getByRole('button', { name: 'Approve', exact: true });
    const box = await approve.boundingBox();
    assert(box);
    await pause(READING_MILLISECONDS / 3);
    times.push(await response(heading, 'click', () => page.mouse.click(box.x + 9, box.y + 9)));
    assert.match(await heading.innerText(), /Approved\s*On this device/);
    await page.goBack();
  }
  return median(times);
}

/** The longest that the page goes without a frame while `text` is typed. */
async function typing(input: Locator, text: string): Promise<number> {
  const page = input.page();
  await input.selectText();
  await pause(READING_MILLISECONDS / 3);
  const frames = await page.evaluateHandle(() => {
    const record = { longest: 0, isOver: false };
    void (async (): Promise<void> => {
      for (let last = performance.now(); !record.isOver; last = performance.now()) {
        await new Promise(requestAnimationFrame);
        record.longest = Math.max(record.longest, performance.now() - last);
      }
    })();
    return record;
  });
  await page.keyboard.type(text, { delay: KEYSTROKE_MILLISECONDS });
  await pause(KEYSTROKE_MILLISECONDS);
  const longest = await frames.evaluate(
    (record) => Object.assign(record, { isOver: true }).longest,
  );
  assert.equal(await input.inputValue(), text);
  await page.locator('main header').getByText('On this device').waitFor();
  return longest;
}

function figure(work: string, milliseconds: number, limit: number): Figure {
  const target = atMost(milliseconds, limit, ' ms');
  return { work: `Slowed CPU: ${work}`, docket: amount(milliseconds, ' ms'), target };
}

export const slowed: Row = async () => {
  const { profile, listUrl, surveyUrl } = await syncedTablet();
  // This row leaves unsent work behind, which the others must not find.
  const copy = scratchFolder();
  cpSync(profile, copy, { recursive: true });
  return withBrowser(copy, async ({ page }) => {
    const session = await page.context().newCDPSession(page);
    await session.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
    await page.goto(listUrl);
    await listShown(page, FULL_COUNT);
    await pause(READING_MILLISECONDS);
    const [searching, tapping] = [await search(page), await tap(page)];

    await page.goto(surveyUrl);
    const [answer, quantity] = [
      page.locator('main input').first(),
      page.locator('main li input').nth(1),
    ];
    await answer.waitFor();
    await pause(READING_MILLISECONDS);
    return [
      figure('tap to new status, stored', tapping, 50),
      figure('search of 50,000', searching, 100),
      figure(
        'longest frame, typing in a field',
        await typing(answer, 'Rust on the north gate'),
        50,
      ),
      figure('longest frame, typing in a line', await typing(quantity, '123456'), 50),
    ];
  });
};
