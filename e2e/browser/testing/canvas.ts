import { expect, type Locator, type Page } from '@playwright/test';
import { button, field } from './screens';

interface Point {
  x: number;
  y: number;
}

export const canvas = (page: Page) => page.getByLabel('Workflow canvas');

/** As in "Status Open" or "User action Fix". */
export const shape = (page: Page, name: string) =>
  canvas(page).getByRole('group', { name, exact: true });

/** As in "Open to Fix". */
export const line = (page: Page, name: string) =>
  canvas(page).getByRole('img', { name, exact: true });

export const permissions = (page: Page, name: string) =>
  canvas(page).getByRole('button', { name: `Who may go from ${name}:` });

export const pane = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

export const boxOf = (target: Locator) =>
  target.evaluate((it) => it.getBoundingClientRect().toJSON());

export async function centreOf(target: Locator) {
  const { x, y, width, height } = await boxOf(target);
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(from: Locator, to: Locator | Point) {
  const { mouse } = from.page();
  const [start, end] = [await centreOf(from), 'x' in to ? to : await centreOf(to)];
  await mouse.move(start.x, start.y);
  await mouse.down();
  await mouse.move(end.x, end.y, { steps: 8 });
  await mouse.up();
}

/** Puts down a finger for each path, one after the other. They then move together, and lift. */
export async function swipe(page: Page, ...paths: Point[][]) {
  const devtools = await page.context().newCDPSession(page);
  const send = (type, touchPoints) =>
    devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  const [first, ...rest] = paths[0].map((_point, step) =>
    paths.map((path, id) => ({ id, ...path[step] })),
  );
  for (const { id } of first) await send('touchStart', first.slice(0, id + 1));
  for (const points of rest) await send('touchMove', points);
  await send('touchEnd', []);
}

export async function draw(from: Locator, to: Locator, handle = 'bottom') {
  await drag(from.locator(`[data-handleid="${handle}"]`), to);
}

/** Types over the label of what has just been added. */
export async function label(page: Page, text: string) {
  await expect(field(page, 'Label')).toBeFocused();
  await page.keyboard.type(text);
  await page.keyboard.press('Tab');
}

/** Drags a piece from the palette to a point counted from the canvas's top left corner. */
export async function drop(page: Page, piece: string, text: string, [x = 0, y = 0]: number[]) {
  const corner = await boxOf(canvas(page));
  await drag(button(page, `Add ${piece}`), { x: corner.x + x, y: corner.y + y });
  await label(page, text);
  await button(page, 'Done').click();
}
