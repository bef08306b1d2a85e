import { notify } from '../engine/notices';
import { entriesOf } from '../model/messages';
import { template } from '../model/settings';
import { defineRule } from './rule';

export const sendMessage = defineRule({
  label: 'Send Message',
  category: 'Messages',
  summary: "Sends a message in the acting user's name to usernames and `group:` names.",
  settings: {
    to: template.describe('Usernames and `group:` names, with commas between.'),
    message: template.describe('The text of the message.'),
  },
  onDevice: () => 'skip',
  async run(rule, context) {
    notify(context, rule, {
      kind: 'message',
      to: entriesOf(await context.render(rule.to)),
      title: context.user.displayName,
      body: await context.render(rule.message),
      link: null,
    });
  },
});
