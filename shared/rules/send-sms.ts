import { deliver } from '../engine/effects';
import { delayUntilCommit, entriesOf, type Sms } from '../model/messages';
import { template } from '../model/settings';
import { defineRule } from './rule';

export const sendSms = defineRule({
  label: 'Send SMS',
  category: 'Messages',
  summary: "Sends a text message to each number after the commit, through the app's SMS gateway.",
  settings: {
    to: template.describe('Phone numbers, with commas between.'),
    message: template.describe('The text of the message.'),
    delayInTransaction: delayUntilCommit,
  },
  onDevice: () => 'skip',
  async run(rule, context) {
    const { label = 'Send SMS', delayInTransaction } = rule;
    // One without a number is queued too, so that its failure shows in the outbox.
    const [first = '', ...others] = entriesOf(await context.render(rule.to));
    const body = await context.render(rule.message);
    for (const to of [first, ...others]) {
      const message: Sms = { to, body };
      deliver(context, [rule, to], { channel: 'sms', label, message, delayInTransaction });
    }
  },
});
