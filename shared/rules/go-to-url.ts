import type { Context } from '../engine/context';
import { Refusal } from '../model/problem';
import { template } from '../model/settings';
import { defineRule } from './rule';

/** A `javascript:` address from a field would run in the reader's session. */
const SAFE_ADDRESS = /^(https?:\/\/|mailto:|tel:|geo:|\/(?![\s/\\]))/i;

export const goToUrl = defineRule({
  label: 'Go to URL',
  category: 'Screen',
  summary: 'Opens a page of Docket, or a web, mail, phone or map address, after the action.',
  places: ['user'],
  settings: { url: template.describe('A whole address, or a path such as `/inbox`.') },
  async run(rule, context) {
    context.run.show({ kind: 'url', url: await renderAddress(context, rule.url) });
  },
});

export async function renderAddress(context: Context, source: string): Promise<string> {
  const url = await context.render(source, 'url');
  if (SAFE_ADDRESS.test(url)) return url;
  const starts = 'http://, https://, mailto:, tel:, geo: or /';
  throw new Refusal('failed', `An address to go to must start with ${starts}.`);
}
