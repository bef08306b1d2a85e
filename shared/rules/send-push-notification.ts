import { notify } from '../engine/notices';
import { delayUntilCommit, entriesOf } from '../model/messages';
import { template } from '../model/settings';
import { renderAddress } from './go-to-url';
import { defineRule } from './rule';

export const sendPushNotification = defineRule({
  label: 'Send Push Notification',
  category: 'Messages',
  summary:
    'Notifies usernames and `group:` names after the commit, in the app and on their devices.',
  settings: {
    to: template.describe('Usernames and `group:` names, with commas between.'),
    title: template.describe('The first line.'),
    body: template.default('').describe('The text under it.'),
    link: template.optional().describe('The page or address that it opens.'),
    delayInTransaction: delayUntilCommit,
  },
  onDevice: () => 'skip',
  async run(rule, context) {
    notify(context, rule, {
      kind: 'push',
      to: entriesOf(await context.render(rule.to)),
      title: await context.render(rule.title),
      body: await context.render(rule.body),
      link: rule.link ? await renderAddress(context, rule.link) : null,
    });
  },
});
