import { expect } from '@playwright/test';
import { appFile } from '#shared/model/app-file';
import { labelOf } from '#shared/model/names';
import { test } from '../testing/fixtures';
import { button, follow, link } from '../testing/screens';
import { addType, publish } from '../testing/tutorial';
import claims from './claims.json' with { type: 'json' };
import * as steps from './studio-steps';

test.use({ viewport: { width: 1600, height: 950 } });

/** With defaults filled in, and without positions or labels that follow from their names. */
function meaningOf(file: unknown) {
  return JSON.parse(JSON.stringify(appFile.parse(file)), function (key, value) {
    const isImplied = key === 'label' && this.name && value === labelOf({ name: this.name });
    return key === 'position' || isImplied ? undefined : value;
  });
}

test('the claims app is built from nothing, wholly in the studio', async ({ server, desk }) => {
  test.slow();
  await server.setUp(null);
  const page = await desk('admin');
  await follow(link(page, 'Build an app'));

  await steps.nameApp(page);
  await addType(page, 'Claim');
  await steps.addFields(page);
  await steps.chooseSettings(page);
  await steps.addStatuses(page);
  await steps.grantRights(page);
  await steps.addActions(page);
  await steps.recordChecker(page);
  await expect(button(page, 'No problems')).toBeVisible();
  await publish(page);

  expect(meaningOf(await server.api('GET', '/app'))).toEqual(meaningOf(claims));
  await follow(link(page, 'Open the app'));
  await expect(link(page.getByRole('navigation', { name: 'Main' }), 'Claims')).toBeVisible();
});
