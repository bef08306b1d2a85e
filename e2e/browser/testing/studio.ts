import { expect, type Page } from '@playwright/test';
import { draftState, sidebar } from './rules';
import { button, follow, goTo, link } from './screens';
import { PASSWORD } from './server';
import { openTab } from './tutorial';

/** A second admin. */
export const EVE = { username: 'eve', displayName: 'Eve Laurent', admin: true, password: PASSWORD };

export async function open(page: Page, place: string, tab?: string) {
  const menu = sidebar(page);
  if (!(await menu.isVisible())) await button(page, 'Menu').click();
  await follow(link(menu, place));
  if (tab) await openTab(page, tab);
}

export async function enterStudio(page: Page) {
  await goTo(page, 'Studio');
  await expect(draftState(page)).toHaveText('Saved');
  return page;
}
