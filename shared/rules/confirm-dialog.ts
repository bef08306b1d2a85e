import { name } from '../model/name-schemas';
import { Refusal } from '../model/problem';
import { template } from '../model/settings';
import { defineRule } from './rule';

export const confirmDialog = defineRule({
  label: 'Confirm Dialog',
  category: 'Screen',
  summary: 'Asks the user a question. Without a yes, the action changes nothing.',
  places: ['user'],
  settings: {
    message: template.describe('The question.'),
    name: name
      .default('confirm')
      .describe('The key of the answer in `answers`. Two questions in one action need two names.'),
  },
  check(_rule, checker, { hasReachedOut }) {
    if (!hasReachedOut) return;
    checker.report('A question must come before any call or script, which a "no" could not undo');
  },
  async run(rule, context) {
    if (context.run.origin.answers?.[rule.name] === true) return;
    const question = { name: rule.name, message: await context.render(rule.message) };
    throw new Refusal('unconfirmed', `Not confirmed: ${question.message}`, { question });
  },
});
