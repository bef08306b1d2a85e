import { BUDGET_BYTES, weigh } from '../../e2e/browser/testing/weight';
import { amount, atMost, type Figure, type Row } from '../row';
import { withBrowser } from '../support/browser';
import { FULL_COUNT, syncedTablet } from '../support/tablet';

function figure(work: string, { bytes }: { bytes: number }): Figure {
  const [size, budget] = [bytes / 1000, BUDGET_BYTES / 1000];
  return { work, docket: amount(size, ' kB'), target: atMost(size, budget, ' kB') };
}

export const bundle: Row = async () => {
  const { profile, listUrl, surveyUrl } = await syncedTablet();
  return withBrowser(profile, async ({ page }) => [
    figure('First JavaScript of a list, gzipped', await weigh(listUrl, page.getByText(FULL_COUNT))),
    figure(
      'The same, of a link to a form',
      await weigh(surveyUrl, page.getByLabel('Answer 1').first()),
    ),
  ]);
};
