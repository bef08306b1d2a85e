import { expect, type Locator, type Page } from '@playwright/test';
import { button, field } from './screens';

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

export async function centreOf(target: Locator) {
  const { x, y, width, height } = await target.evaluate((it) =>
    it.getBoundingClientRect().toJSON(),
  );
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(from: Locator, to: Locator | { x: number; y: number }) {
  const { mouse } = from.page();
  const [start, end] = [await centreOf(from), 'x' in to ? to : await centreOf(to)];
  await mouse.move(start.x, start.y);
  await mouse.down();
  await mouse.move(end.x, end.y, { steps: 8 });
  await mouse.up();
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
  const corner = await canvas(page).evaluate((it) => it.getBoundingClientRect().toJSON());
  await drag(button(page, `Add ${piece}`), { x: corner.x + x, y: corner.y + y });
  await label(page, text);
  await button(page, 'Done').click();
}
